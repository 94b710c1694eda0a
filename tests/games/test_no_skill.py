"""An answer that means "no skill" is not the name of one."""

import pytest

ANSWERS = ["None.", "no skills", "No skill!", "unskilled", "(untrained)", "N/A."]


@pytest.mark.parametrize(
    ("game", "options", "without", "skilled"),
    [
        ("dad6", {"level": 1}, "each on a 6", "each on 5 or more"),
        ("facets", {"trait": "3"}, "2 dice", "4 dice"),
    ],
)
async def test_no_skill_gives_no_bonus(table, game, options, without, skilled):
    for answer in [*ANSWERS, "No-look pass"]:
        card = await table.ana.slash(f"challenge {game}", skill=answer, **options)
        assert (without if answer in ANSWERS else skilled) in card.text, answer


async def test_untrained_is_still_a_disadvantage(table):
    card = await table.ana.slash("challenge facets", trait="3", disadvantages="Untrained")
    assert "Untrained -1" in card.text
