from playwright.sync_api import expect

from games.models import Round

LIST = "Week 3\nDorn;thorn\nStich;prick\nBlatt;le4f\nWurzel;root"


def test_a_list_is_corrected_on_a_phone_and_used_again(new_device):
    teacher = new_device(viewport={"width": 320, "height": 568})
    page = teacher.page
    taken, box = page.locator("[data-taken]"), page.get_by_label("Your own words")
    page.goto("/groups/new/")
    page.get_by_label("Name of the group").fill("Owls")
    page.get_by_label("Your nickname").fill("al@example.org")
    page.get_by_label("Take them from a file").set_input_files(
        {"name": "week.csv", "mimeType": "text/csv", "buffer": LIST.encode()}
    )
    expect(taken).to_have_count(4)
    page.get_by_role("button", name="Swap columns").click()
    expect(taken).to_have_count(2)
    page.get_by_label("Put back: prick").click()
    expect(taken).to_have_count(3)
    cell = page.get_by_label("Word 4")
    cell.fill("lea")
    expect(taken).to_have_count(4)
    teacher.keyboard.type("f\n")  # The table was redrawn around the caret.
    expect(page.get_by_label("Word 5")).to_be_focused()
    page.get_by_label("Leave out: root").click()
    expect(taken).to_have_count(3)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert teacher.axe() == []

    box.fill("a;b\n" * 201)
    expect(teacher.message).to_contain_text("too long")
    box.fill(LIST)
    expect(teacher.message).to_have_count(0)
    page.get_by_role("button", name="Swap columns").click()
    expect(page.locator('[data-word="leaf"]')).to_be_visible()
    page.get_by_role("button", name="Make the group").click()
    expect(teacher.message).to_contain_text("email address")
    page.get_by_label("Your nickname").fill("Al")
    page.get_by_role("button", name="Make the group").click()
    page.wait_for_url("**/g/*/")
    words = [(word[0], word[2]) for word in Round.objects.get().words]
    assert words == [("thorn", "Dorn"), ("prick", "Stich"), ("leaf", "Blatt")]

    page.goto(f"{page.url}rounds/new/")
    page.get_by_label("Use a saved list").select_option(label="Week 3 (3)")
    expect(taken).to_have_count(3)
    page.get_by_role("button", name="Show on the wall").click()
    page.wait_for_url("**/wall/")
    assert Round.objects.get(number=2).words == Round.objects.get(number=1).words
