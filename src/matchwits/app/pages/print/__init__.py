from matchwits.app.pages.print._page import page as page
