from matchwits.app.pages.race._page import page as page
