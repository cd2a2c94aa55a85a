from playwright.sync_api import expect


def test_a_guest_adds_a_password_signs_in_on_a_phone_and_erases_the_account(visit):
    laptop, phone = visit().named("Aiko"), visit(phone=True)
    laptop.page.goto("/settings")
    expect(laptop.page.get_by_text("signing out loses this account")).to_be_visible()
    laptop.page.get_by_label("New password").fill("correct horse")
    laptop.press("Add a password")
    expect(laptop.page.get_by_label("Current password")).to_be_visible()
    laptop.page.get_by_label("Current password").fill("correct horse")
    laptop.page.get_by_label("New password").fill("battery staple")
    laptop.press("Change the password")
    expect(laptop.page.locator("#password-changed")).to_be_visible()
    laptop.press("Change the password")
    expect(laptop.page.locator("#password .mistake")).not_to_be_empty()
    expect(laptop.page.locator("#password-changed")).to_be_hidden()
    laptop.press("Sign out")
    expect(laptop.page.locator("#name")).to_be_visible()

    # Signing in leads back to the link that one came by.
    laptop.page.goto("/lobby?game=spokes")
    laptop.press("Sign in")
    expect(laptop.page.locator("form").first).to_have_attribute("data-then", "/lobby?game=spokes")
    laptop.press("Forgot your password?")
    expect(laptop.page.locator(".spread a", has_text="Sign in")).to_have_attribute(
        "href", "/sign-in"
    )

    page = phone.page
    page.goto("/settings")
    phone.finds_it_usable()
    page.get_by_label("Your name").fill(laptop.name)
    page.get_by_label("Password").fill("battery staple")
    page.keyboard.press("Enter")
    page.get_by_label("What is the token for?").fill("<b>script</b>")
    phone.press("Make a token")
    expect(page.locator("#new-token pre")).not_to_be_empty()
    page.reload()
    expect(page.get_by_role("cell", name="<b>script</b>")).to_be_visible()
    phone.finds_it_usable()
    phone.press("Revoke")
    expect(page.get_by_role("cell", name="<b>script</b>")).to_have_count(0)
    phone.press("Erase my account")
    expect(page.locator("#name")).to_be_visible()
