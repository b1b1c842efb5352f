import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

TEXT = "<img src=x onerror=alert(1)> </textarea></script> She paid the cheque into the bank."


@pytest.fixture(scope="module")
def browser(need):
    need(shutil.which("chromium"), "needs chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


def test_the_served_page_works_by_mouse_and_keyboard(browser, server):
    page = browser.new_page()
    page.goto(server)
    page.get_by_label("English text").fill(TEXT)
    page.get_by_role("button").click()
    card, words = page.get_by_role("tooltip"), page.locator("[data-senses]")
    expect(page.locator("article p")).to_have_text(TEXT)
    expect(page.get_by_label("English text")).to_have_value(TEXT)
    words.last.hover()
    expect(card.locator("div")).to_have_count(3)
    expect(card.locator("div").first).to_contain_text("financial institution")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    words.last.focus()
    page.keyboard.press("Shift+Tab")
    expect(card).to_contain_text("written order")


def test_a_saved_page_fits_a_phone_and_keeps_markup_as_text(browser, run, glossary, tmp_path):
    text = f"{TEXT} It went on and on despite {'z' * 200}"
    run("tag", "-t", text, "-d", glossary, "-o", "page.html")
    page = browser.new_page(viewport={"width": 320, "height": 560}, has_touch=True, is_mobile=True)
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    page.locator("[data-senses]").last.tap()
    card = page.get_by_role("tooltip")
    expect(card).to_contain_text("stopped by <b>something</b>")
    box = card.bounding_box()
    assert 0 <= box["x"] < box["x"] + box["width"] <= 320
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert (page.locator("img").count(), len(fetched)) == (0, 1)


def test_a_notebook_shows_the_same_page(browser, tagger):
    page = browser.new_page()
    page.set_content(tagger(TEXT, top=3)._repr_html_())
    frame = page.frame_locator("iframe")
    frame.locator("[data-senses]").last.hover()
    expect(frame.get_by_role("tooltip").locator("div")).to_have_count(3)
