from matchwits.app.pages.lab._page import page as page
