from matchwits.app.pages.workshop._page import page as page
