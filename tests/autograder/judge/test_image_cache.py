"""The cache of the portable sandbox's images, with images that cost nothing to make."""

import multiprocessing
import os
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from autograder.judge import image_cache, portable
from autograder.judge.image_cache import cached_image
from autograder.judge.launch import WorkerSetup


def write_heap(folder):
    (folder / "heap").write_bytes(b"whole")


def never(folder):
    raise AssertionError("it was in the cache")


def die_halfway(folder):
    (folder / "heap").write_bytes(b"wh")
    os._exit(9)


def age(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


def test_an_image_is_made_once(tmp_path):
    assert cached_image(tmp_path, "a", write_heap) == cached_image(tmp_path, "a", never)


@pytest.mark.parametrize("content", [b"wh", b"whale", None])
def test_a_damaged_image_is_made_again(tmp_path, content):
    heap = cached_image(tmp_path, "a", write_heap) / "heap"
    heap.unlink()
    if content:
        heap.write_bytes(content)
    assert (cached_image(tmp_path, "a", write_heap) / "heap").read_bytes() == b"whole"


def test_what_a_killed_command_leaves_is_not_used_and_is_later_deleted(tmp_path):
    context = multiprocessing.get_context("spawn")
    command = context.Process(target=cached_image, args=(tmp_path, "a", die_halfway))
    command.start()
    command.join()
    (left,) = tmp_path.iterdir()
    age(left, 2 * image_cache.IN_USE_SECONDS)
    image = cached_image(tmp_path, "a", write_heap)
    assert (image / "heap").read_bytes() == b"whole"
    assert list(tmp_path.iterdir()) == [image]


def test_two_commands_at_once_end_with_one_whole_image(tmp_path):
    both_are_making = threading.Barrier(2, timeout=30)

    def make(folder):
        both_are_making.wait()
        write_heap(folder)

    with ThreadPoolExecutor() as threads:
        images = set(threads.map(lambda _: cached_image(tmp_path, "a", make), range(2)))
    assert images == set(tmp_path.iterdir()) == {cached_image(tmp_path, "a", never)}


def test_only_the_images_used_last_are_kept_but_none_in_use_is_deleted(tmp_path):
    images = [
        cached_image(tmp_path, str(n), write_heap) for n in range(image_cache.MOST_IMAGES + 2)
    ]
    assert set(tmp_path.iterdir()) == set(images)
    for number, image in enumerate(images):
        age(image, 2 * image_cache.IN_USE_SECONDS - number)
    cached_image(tmp_path, "0", never)
    assert set(images) - set(tmp_path.iterdir()) == {images[1], images[2]}


def test_a_change_in_anything_that_an_image_holds_gives_another(tmp_path, monkeypatch):
    grader, module = tmp_path / "autograder", tmp_path / "tutor_svd" / "a.py"
    shutil.copytree(portable._GRADER / "worker", grader / "worker")
    module.parent.mkdir()
    monkeypatch.setattr(portable, "_GRADER", grader)
    monkeypatch.setattr(portable, "_SCRIPT", grader / "worker" / "wasm.js")
    monkeypatch.setattr(portable, "cached_image", lambda cache, name, make: name)

    def name(unit="04-pca", pyodide="pyodide-1", numpy="numpy-1"):
        setup = WorkerSetup(tmp_path, unit, [], tmp_path)
        return portable._image_for(setup, pyodide, numpy, progress=None)

    assert name() == name()
    names = [name(), name(unit="05"), name(pyodide="pyodide-2"), name(numpy="numpy-2")]
    for path in (module, grader / "worker" / "session.py", grader / "worker" / "wasm.js"):
        path.write_text("changed", encoding="utf-8")
        names.append(name())
    module.rename(module.with_name("b.py"))
    names.append(name())
    assert len(set(names)) == len(names)
