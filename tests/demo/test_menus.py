"""The page's menus show what Roll will use."""

from playwright.sync_api import expect

from tests.demo.browser import visit
from tests.demo.process import address, started
from tests.demo.test_page import browser

__all__ = ["browser"]


def menus(card):
    return card.locator(".select-trigger")


def test_menus_show_what_is_stored(browser, tmp_path):
    with started(tmp_path, "--no-browser") as process, visit(address(process)) as demo:
        skills = demo.slash("challenge mythmaster")
        demo.view_as("Ben")
        demo.pick(skills, "skill", "Climbing 12")
        expect(demo.newest()).to_contain_text("Only you can see this")
        expect(menus(skills).filter(has_text="Climbing 12")).to_have_count(0)

        demo.slash("sheet set", field="Condition: Winded", value="yes", character="Hale Dunmore")
        facets = demo.slash("challenge facets")
        demo.press(facets, "Scale")
        demo.pick(facets, "Your step", "Normal")
        demo.pick(facets, "up against", "Large")
        expect(menus(facets).filter(has_text="Winded")).to_have_count(1)
