"""What must hold on every screen."""

from axe_playwright_python.base import AXE_SCRIPT

_SMALL_TARGETS = """() => [
  ...document.querySelectorAll("a, button, summary, select, textarea, input")]
  .filter(control => control.checkVisibility({visibilityProperty: true}))
  .filter(control => !control.closest("p") || !control.matches("a"))  // Links within a sentence.
  .map(control => /radio|checkbox/.test(control.type) ? control.closest("label") : control)
  .filter(target => {
    const {width, height} = target.getBoundingClientRect();
    return Math.min(width, height) < (target.closest(".pad") ? 32 : 44) - 0.01;
  })
  .map(target => target.outerHTML.slice(0, 120))"""

_OVERFLOWING = """() => [document.documentElement, ...document.querySelectorAll(
    ".sheet, .from-bottom, .dock, .reveal, #menu, #hand, #recap > div, #why, [name=accuse]")]
  .filter(box => box.checkVisibility() && box.scrollWidth > box.clientWidth + 1)
  .map(box => box.outerHTML.slice(0, 80))"""


def settle(page):
    page.evaluate("document.getAnimations().forEach(animation => animation.finish())")


def assert_fits(page, *, scrolls=False):
    settle(page)
    assert page.evaluate(_OVERFLOWING) == [], page.viewport_size
    assert page.evaluate("innerWidth") == page.viewport_size["width"]
    assert page.evaluate(_SMALL_TARGETS) == [], page.viewport_size
    if not scrolls:
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight + 1"), (
            page.viewport_size
        )


def assert_accessible(page):
    """axe finds nothing, in the light and in the dark."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        settle(page)
        results = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
        found = [
            (scheme, violation["id"], node["html"][:150], node["failureSummary"])
            for violation in results["violations"]
            for node in violation["nodes"][:3]
        ]
        assert found == []


def count_page_loads(page):
    """A list that grows with each document that `page` loads."""
    loads = []
    page.on("domcontentloaded", lambda _: loads.append(page.url))
    return loads
