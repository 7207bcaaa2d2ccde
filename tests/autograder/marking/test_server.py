"""The marking routes, as part of another site."""

import asyncio

import pytest
from tornado.httpclient import AsyncHTTPClient
from tornado.httpserver import HTTPServer
from tornado.testing import bind_unused_port
from tornado.web import Application

from autograder.aula.folder import Aula
from autograder.marking.server import MarkingSite

pytestmark = pytest.mark.slow


def test_the_routes_work_under_a_prefix(folder):
    site = MarkingSite(Aula(folder / "aula"), command="curso panel", home="/")

    async def get(*paths):
        socket, port = bind_unused_port()
        server = HTTPServer(Application(site.routes("/revisar/"), token="t"))
        server.add_socket(socket)
        addresses = [f"http://127.0.0.1:{port}/revisar/{path}" for path in paths]
        replies = [await AsyncHTTPClient().fetch(one, raise_error=False) for one in addresses]
        server.stop()
        return replies

    replies = asyncio.run(get("?token=t", "data?token=t", "data?token=t&unit=99", "data"))
    assert [reply.code for reply in replies] == [200, 200, 404, 403]
    assert b'href="/?token=t"' in replies[0].body and b"curso panel --aula" in replies[0].body
