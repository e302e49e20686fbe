from matchwits.app.pages.home._page import page as page
