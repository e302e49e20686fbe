from matchwits.app.pages.festival._page import page as page
