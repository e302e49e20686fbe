from matchwits.app.pages.plan._page import page as page
