from matchwits.app.pages.audit._page import page as page
