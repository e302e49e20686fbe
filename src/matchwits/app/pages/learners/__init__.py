from matchwits.app.pages.learners._page import page as page
