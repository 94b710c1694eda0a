"""Nothing hidden or veiled reaches a player, by any road."""

import json
import re

WRAITH = "Name: Wraith\nGame: Mythmaster\nNPC: yes\nSkills:\nHaunting 17\n"
# Hidden names, reasons, a non-player's sheet, and any figure of the clocks of 19 and 23 segments.
SECRET = re.compile(
    r"traitor|trapdoor|bribed|wraith|haunting|whisper|(\d/|of )(19|23)\b", re.IGNORECASE
)
EPHEMERAL = 64


class Eavesdropper:
    """Collects all that the bot sends, except what it sends privately to the GM."""

    def __init__(self, table):
        self.table, self.env = table, table.env
        self.for_the_gm, self.files = set(), {}

    async def gm(self, action):
        start = len(self.env.http_requests)
        answer = await action
        in_private = not answer.form and answer.private
        for index, request in enumerate(self.env.http_requests[start:], start):
            message = (request.json or {}).get("data") or request.json or {}
            replied = request.path.endswith("/callback") and (in_private or answer.form)
            if replied or (message.get("flags") or 0) & EPHEMERAL:
                self.for_the_gm.add(index)
        return answer

    def leaks(self):
        sent = [
            json.dumps(request.json, ensure_ascii=False)
            for index, request in enumerate(self.env.http_requests)
            if index not in self.for_the_gm and not request.path.endswith("/commands")
        ]
        texts = sent + [f"{name} {data.decode()}" for name, data in self.files.items()]
        found = ((text, SECRET.search(text)) for text in texts)
        return [text[max(0, at.start() - 80) : at.end() + 40] for text, at in found if at]

    async def snoop(self, player):
        """Look everywhere that a player can."""
        for command in ("scene show", "clock board", "log show", "undo", "sheet list"):
            await player.slash(command)
        for near_miss in ("Traitr", "Ritual"):
            await player.slash("clock show", name=near_miss)
        await player.slash("clock tick", name="Ritual")
        await player.slash("challenge facets", trait="2", clock="Traitr")
        await player.slash("challenge gnosis", power="Trapdor")
        await player.slash("challenge versus", skill="9", against="Wrath")
        await player.slash("sheet show", character="Wrath")
        for command, option in [
            ("clock show", "name"),
            ("challenge dad6", "threat"),
            ("scene reveal", "name"),
            ("scene remove", "name"),
            ("challenge gnosis", "power"),
            ("challenge facets", "advantages"),
            ("challenge versus", "against"),
            ("sheet show", "character"),
        ]:
            await player.offered(command, option)
        for format in ("markdown", "csv"):
            exported = await player.slash("log export", format=format)
            assert exported.files
            self.files |= {f"{exported.id}/{name}": data for name, data in exported.files.items()}


async def test_nothing_hidden_or_veiled_is_sent_to_a_player(table):
    gm, ana, ear = table.gm, table.ana, Eavesdropper(table)

    async def says(command, **options):
        return await ear.gm(gm.slash(command, **options))

    await ana.bring("gnosis")
    await ana.slash("clock board")
    await ear.gm(gm.bring(WRAITH))
    await says("clock new", name="Traitor", segments=23, filled=20, visibility="hidden")
    veiled = await says(
        "clock new", name="Ritual", segments=19, visibility="veiled", then="Traitor"
    )
    await says("clock new", name="Gate", segments=2, then="Ritual")
    await says("scene add", name="Trapdoor", effect="+2", hidden=True, lasting=True)
    await says("clock tick", name="Traitor", reason="bribed")
    await says("clock tick", name="Ritual", reason="bribed")
    await ear.gm(gm.press(veiled, "+1"))
    await says("clock tick", name="Gate", by=4)
    await says("clock new", name="Whispers", segments=2, visibility="hidden")
    await says("clock tick", name="Whispers", by=2)
    await says("sheet set", character="Wraith", field="Haunting", value="+1")
    await says("sheet show", character="Wraith", share=True)
    await says("challenge mythmaster", character="Wraith", skill="Haunting", private=True)
    table.dice.will_show(3)
    await says("roll", dice="d6", label="whisper", private=True)

    # Rolls move both clocks and fill the hidden one. One is re-rolled, mended and voided.
    call = await says("challenge gnosis", target=16, clock="Ritual", threat="Traitor", call=ana)
    card = await ana.press(call.card, "Attempt")
    await ana.roll(card, 1, 1, 1)
    await ana.roll(card, 12, 10, 8, button="Re-roll")
    panel = await ear.gm(gm.press(card, "Terms"))
    await ear.gm(gm.pick(panel, "Clock,", "Traitor"))
    await ear.snoop(ana)
    await says("clock edit", name="Traitor", rename="Traitor's plot", filled=22)
    await ear.gm(gm.pick(await says("undo"), "Newest", "Vesper Okoye, Gnosis"))
    await ear.gm(gm.press(await says("scene show"), "Peek"))
    await says("clock show", name="Ritual")
    await says("scene end")
    await says("scene remove", name="Trapdoor")
    await says("clock delete", name="Traitor's plot")
    await ear.snoop(ana)
    mine = await ana.slash("privacy export")
    assert mine.files
    ear.files |= mine.files

    assert ear.leaks() == []
    assert "Ritual: veiled" in (await ana.slash("scene show")).text
    await gm.slash("clock show", name="Ritual")
    assert ear.leaks(), "the search finds a secret when one is sent"


async def test_a_hidden_clock_is_refused_like_one_that_never_was(table):
    gm, ana = table.gm, table.ana

    async def refusals():
        shown = await ana.slash("clock show", name="Traitor")
        rolled = await ana.slash("challenge dad6", level=1, threat="Traitor")
        return shown.text, rolled.text

    never = await refusals()
    await gm.slash("clock new", name="Traitor", segments=4, visibility="hidden")
    assert await refusals() == never


async def test_a_veiled_clocks_picture_tells_nothing(table):
    gm, sent = table.gm, table.env.http_requests
    await gm.slash("clock new", name="Ritual", segments=4, visibility="veiled")
    board = await gm.slash("clock board")
    before, start = list(board.files.values()), len(sent)
    await gm.slash("clock edit", name="Ritual", segments=9, filled=9, kind="countdown")
    assert not [each for each in sent[start:] if each.method == "PATCH"], "even an edit would tell"
    assert list((await gm.slash("clock board")).files.values()) == before


async def test_a_clock_made_public_keeps_its_past_to_itself(table):
    gm = table.gm
    await gm.slash("clock new", name="Traitor", segments=6, visibility="hidden")
    await gm.slash("clock tick", name="Traitor", by=2, reason="bribed")
    edited = await gm.slash("clock edit", name="Traitor", rename="Unrest", visibility="public")
    card = edited.card
    assert not card.private
    assert "2/6" in card.text
    assert not SECRET.search(card.text + (await table.ana.slash("log show")).text)


async def test_a_gms_old_private_card_tells_nothing_once_they_are_a_player(table):
    gm = table.gm
    clock = await gm.slash("clock new", name="Ritual", segments=19, visibility="veiled")
    await table.join("host", manager=True).slash("settings gm", who=table.ben)
    await table.ben.slash("clock tick", name="Ritual", by=7)
    refusal = await gm.press(clock, "+1")
    assert refusal.refused("Only a GM")
    assert "7" not in refusal.text + clock.text


async def test_a_private_roll_shows_only_a_stub_until_it_is_revealed(table):
    gm, ana, ben = table.gm, table.ana, table.ben
    card = await ana.slash("challenge facets", trait="2", intent="whisper", private=True)
    [stub] = table.public()
    await ana.roll(card, 6)
    assert "made a private roll" in stub.text
    assert (await ben.press(stub, "Peek")).refused("Only a GM")
    assert (await ben.press(stub, "Reveal")).refused()
    seen = [await ben.slash("log show"), await ben.slash("scene show"), await gm.slash("scene end")]
    for message in (stub, *seen):
        assert "whisper" not in message.text
        assert "Success" not in message.text
    assert (await gm.press(stub, "Peek")).refused("whisper")
    await ana.press(card, "Reveal")
    assert "## Success" in stub.text
