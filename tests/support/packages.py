"""Games' packages, as `pip` would leave them. Each function returns a process's environment."""

from pathlib import Path

ROOT = Path(__file__).parents[2]


def with_pig(folder, edit=str):
    return with_a_copy(folder, "pig", "pig", edit)


def with_a_copy(folder, example, name, edit=str):
    """An example, edited, and installed as the game `name`."""
    source = (ROOT / f"docs/examples/{example}/velodrome_{example}.py").read_text("utf-8")
    source = edit(source).replace(f'"{example}"', f'"{name}"')
    return _installed(
        folder, name, f"velodrome_{name}:{example.upper()}", {f"velodrome_{name}.py": source}
    )


def with_sliders(folder):
    source = (ROOT / "tests/support/sliders.py").read_text("utf-8")
    return _installed(folder, "sliders", "sliders:SLIDERS", {"sliders.py": source})


def with_kamakura(folder):
    """Kannō's whole folder under another name, outside the project."""
    original, files = ROOT / "domain/games/kanno", {}
    for file in original.rglob("*.*"):
        if file.suffix != ".pyc":
            text = file.read_text("utf-8").replace("domain.games.kanno", "kanno")
            text = text.replace("kanno", "kamakura").replace("Kanno", "Kamakura")
            text = text.replace(", prefixed=False", "").replace('schema_prefix="",', "")
            text = text.replace('{"japan": BuiltIn', '{"nihon": BuiltIn')
            files[f"kamakura/{file.relative_to(original)}"] = text
    return _installed(folder, "kamakura", "kamakura.game:KANNO", files)


def _installed(folder, name, point, files):
    metadata = f"velodrome_{name}-1.0.dist-info"
    files[f"{metadata}/METADATA"] = f"Metadata-Version: 2.1\nName: velodrome-{name}\nVersion: 1.0\n"
    files[f"{metadata}/entry_points.txt"] = f"[velodrome.games]\n{name} = {point}\n"
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    return {"PYTHONPATH": str(folder)}
