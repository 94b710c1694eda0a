"""import-linter's contracts do fail on the imports that they are there to forbid."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
FORBIDDEN = {
    "bot/engine/runner.py": ("bot.features.clocks", "Imports run one way"),
    "bot/features/clocks/cards.py": ("bot.features.challenges", "Features keep their order"),
    "bot/features/log/cards.py": ("rules.games.gnosis.effects", "A game's rules are its own"),
    "bot/features/dice/actions.py": ("discord", "Actions and cards know no Discord"),
    "bot/games/dad6/dice_text.py": ("bot.games.facets.dice_text", "No game knows another"),
    "bot/games/facets/dice_text.py": ("rules.games.dad6.puncher", "A game's rules are its own"),
}


def test_each_forbidden_import_breaks_its_contract(tmp_path):
    for name in ("bot", "cogs", "rules"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    for file, (module, _) in FORBIDDEN.items():
        with (tmp_path / file).open("a") as source:
            source.write(f"import {module}\n")
    linter = Path(sys.executable).with_name("lint-imports")
    done = subprocess.run([linter], cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert done.returncode
    for file, (module, contract) in FORBIDDEN.items():
        assert f"{contract} BROKEN" in done.stdout
        assert f"{file.removesuffix('.py').replace('/', '.')} -> {module}" in done.stdout
