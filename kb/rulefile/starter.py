"""The files that someone starts to edit from."""

import json
from pathlib import Path

from whydx.kb import limits
from whydx.kb.errors import InputError
from whydx.kb.files import check_output, check_replace, read_text, write_text
from whydx.kb.rulefile.loader import BUNDLED, bundled_names
from whydx.kb.rulefile.schema import json_schema
from whydx.kb.text import find, suggest

STARTER = "starter"
SCHEMA_FILE = "rule-file.schema.json"
SCHEMA_COMMENT = f"# yaml-language-server: $schema={SCHEMA_FILE}\n"


def schema_text() -> str:
    return json.dumps(json_schema(), indent=1, ensure_ascii=False) + "\n"


def start(name: str | None, output: Path | None, schema: bool, force: bool) -> tuple[str, list[Path]]:
    """Copy a bundled file, and give its name and the files written.

    A `name` that is not a bundled one names the new file, which is then the starter.
    """
    bundled = find(name or STARTER, bundled_names())
    if name and not bundled:
        is_path = Path(name).suffix.lower() in (".yaml", ".yml")
        hint = suggest(name, bundled_names())
        if output or (not is_path and hint.startswith("Did you mean")):
            raise InputError(f"No bundled rule file is called '{name}'. {hint} For a new file, use -o FILE.")
        output = Path(name if is_path else f"{name}.yaml")
    output = output or Path(f"{bundled}.yaml" if name else "rules.yaml")
    text = read_text(BUNDLED / f"{bundled or STARTER}.yaml", limits.RULE_FILE_BYTES)
    files = {output: SCHEMA_COMMENT + text if schema else text}
    check_output(output)
    if schema:
        check_output(output, output.parent / SCHEMA_FILE)
        files[output.parent / SCHEMA_FILE] = schema_text()
    for path, content in files.items():
        if path == output or (path.exists() and path.read_bytes() != content.encode()):
            check_replace(path, force, "Choose another name with -o")
    for path, content in files.items():
        write_text(path, content)
    return bundled or STARTER, list(files)
