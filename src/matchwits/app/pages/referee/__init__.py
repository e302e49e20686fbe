from matchwits.app.pages.referee._page import page as page
