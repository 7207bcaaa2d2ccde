// Runs under Deno for bytecode.py: from sources.zip to bytecode.zip, in the current folder.
// Its arguments are Pyodide's folder, and any modules to import.
import { pathToFileURL } from "node:url";

const [folder, ...imports] = Deno.args;
const { loadPyodide } = await import(pathToFileURL(`${folder}/pyodide.mjs`).href);
const python = await loadPyodide({ indexURL: folder, env: { PYTHONHASHSEED: "0" } });
python.unpackArchive(new Uint8Array(Deno.readFileSync("sources.zip")), "zip");
python.runPython(`
import importlib, importlib.util, marshal, os, pathlib, sys, zipfile

imports = ${JSON.stringify(imports)}
for name in imports:
    importlib.import_module(name)
if imports:
    files = {getattr(module, "__file__", None) or "" for module in list(sys.modules.values())}
else:
    files = {str(path) for path in pathlib.Path.cwd().rglob("*.py")}
stdlib = next(path for path in sys.path if path.endswith(".zip"))
UNCHECKED = (1).to_bytes(4, "little")  # a header that spares comparing it with its source

with zipfile.ZipFile("/tmp/bytecode.zip", "w") as result, zipfile.ZipFile(stdlib) as zipped:
    for file in sorted(file for file in files if file.endswith(".py")):
        if file.startswith(stdlib):
            inside = os.path.relpath(file, stdlib)
            source, name = zipped.read(inside), f"stdlib/{inside}c"
        else:
            source = pathlib.Path(file).read_bytes()
            name = importlib.util.cache_from_source(os.path.relpath(file))
        try:
            code = compile(source, file, "exec", dont_inherit=True)
        except SyntaxError:
            continue  # it will be reported if it is ever imported
        header = importlib.util.MAGIC_NUMBER + UNCHECKED + importlib.util.source_hash(source)
        result.writestr(name, header + marshal.dumps(code))
`);
Deno.writeFileSync("bytecode.zip", python.FS.readFile("/tmp/bytecode.zip"));
