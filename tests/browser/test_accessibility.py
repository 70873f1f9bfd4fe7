"""Axe finds nothing serious on any page, in light or dark."""

import re

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings

from tests import build
from tests.browser.tour import tour

# Folded parts are opened first. Dark differs from light only in its colours.
AUDIT = """async () => {
    for (const details of document.querySelectorAll('details')) details.open = true;
    const run = async (theme, options) => {
        document.documentElement.dataset.bsTheme = theme;
        for (const transition of document.getAnimations()) transition.cancel();
        const { violations } = await axe.run({ resultTypes: ['violations'], preload: false, ...options });
        return violations
            .filter(({ impact }) => ['serious', 'critical'].includes(impact))
            .map(({ id, nodes }) => `${theme}: ${id}: ${nodes[0].html.slice(0, 150)}`);
    };
    const colours = { runOnly: ['color-contrast', 'link-in-text-block'] };
    return [...await run('light', {}), ...await run('dark', colours)];
}"""


def classes(html):
    return {name for names in re.findall(r'class="([^"]*)"', html) for name in names.split()}


def styled_by(*sheets):
    css = "".join((settings.ASSETS / "static" / sheet).read_text("utf-8") for sheet in sheets)
    return set(re.findall(r"\.([a-z][\w-]+)", css))


def page_templates():
    """Those that make a whole screen page: they extend another, and none extends them."""
    folder = settings.ASSETS / "templates"
    parents = {
        path.relative_to(folder).as_posix(): parent[1]
        for path in folder.rglob("*.html")
        if (parent := re.match(r'{% extends "(.+?)"', path.read_text("utf-8")))
    }
    return {name for name, parent in parents.items() if not parent.startswith("print/")} - {*parents.values()}


def test_no_page_has_a_serious_finding(visit):
    page, seen, findings = visit("about:blank"), set(), []
    page.add_init_script(AXE_SCRIPT)
    only_in_bootstrap = styled_by("vendor/bootstrap/bootstrap.min.css") - styled_by(
        "css/controls.css", "css/roundwise.css"
    )
    pages = [(path, html, templates | classes(html)) for path, html, templates in tour()]
    for path, html, parts in sorted(pages, key=lambda page: -len(page[2])):
        # A page that brings no new template and no new class is one that has been checked.
        if parts <= seen:
            continue
        seen |= parts
        page.route(
            f"**{path}",
            lambda route, _, html=html: route.fulfill(body=html, content_type="text/html"),
            times=1,
        )
        page.goto(path)
        findings += [f"{path}: {finding}" for finding in page.evaluate(AUDIT)]
        if "public/light.html" in parts:
            findings += [f"{path}: .{name} has no style" for name in parts & only_in_bootstrap]
    assert not findings, "\n".join(findings)
    assert page_templates() - seen == set()


def test_nor_has_a_phone_with_cards_and_matching_names(visit):
    tournament = build.tournament(7)
    build.publish(tournament)
    page = visit(tournament.get_absolute_url(), phone=True)
    for typed in ("berg", "horvath"):
        page.get_by_role("searchbox").fill(typed)
        page.keyboard.press("Enter")
    page.get_by_role("searchbox").fill("o")
    assert page.get_by_role("article").count() == 2
    page.evaluate(AXE_SCRIPT)
    assert page.evaluate(AUDIT) == []
