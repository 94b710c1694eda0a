from tests.standin import StandIn
from tests.wire.host import Host


async def test_the_hosts_setting_reaches_help(tmp_path):
    url = "https://example.com/privacy"
    async with StandIn() as discord, Host(discord, tmp_path).process("a", PRIVACY_POLICY_URL=url):
        assert f"({url})" in (await discord.member("Ana").slash("help")).text
