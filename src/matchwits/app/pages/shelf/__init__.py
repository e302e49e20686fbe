from matchwits.app.pages.shelf._page import page as page
