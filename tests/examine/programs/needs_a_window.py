# expect: 21 1-3 wins unknown
import a_games_library_we_do_not_have
