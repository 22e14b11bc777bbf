"""The narrowest phone, and the browser's setting for the size of text."""

NARROW = {"width": 320, "height": 568}


def set_text_size(device, percent):
    sizes = {"standard": 16 * percent // 100, "fixed": 13 * percent // 100}
    device.context.new_cdp_session(device.page).send("Page.setFontSizes", {"fontSizes": sizes})
