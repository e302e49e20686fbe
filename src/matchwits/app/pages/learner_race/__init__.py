from matchwits.app.pages.learner_race._page import page as page
