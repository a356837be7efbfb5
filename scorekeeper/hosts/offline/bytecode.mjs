// node bytecode.mjs PYODIDE FOLDER: replaces each .py in FOLDER's sub-folders by its .pyc.
import { pathToFileURL } from "node:url";

const COMPILE = `
import gc
from pathlib import Path
from py_compile import PycInvalidationMode, compile

gc.disable()
for group in Path("/groups").iterdir():
    for source in list(group.rglob("*.py")):
        name = source.relative_to(group).as_posix()
        # A dataclass with no docstring computes one, slowly, so only the stdlib's are dropped.
        lean = group.name == "stdlib" and "pyodide" not in name
        compile(
            source, f"{source}c", name, doraise=True, optimize=2 if lean else 0,
            invalidation_mode=PycInvalidationMode.UNCHECKED_HASH,
        )
        source.unlink()
`;

try {
  const [runtime, root] = process.argv.slice(2);
  const { loadPyodide } = await import(pathToFileURL(runtime));
  const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
  pyodide.mountNodeFS("/groups", root);
  pyodide.runPython(COMPILE);
} catch (error) {
  console.error(String(error));
  process.exit(1);
}
