#include "game.h"

#include <iostream>

// Curses otherwise defines macros with names such as `move` and `erase`.
#define NCURSES_NOMACROS
#include <curses.h>

namespace {

using chase::Game;
using chase::Outcome;

std::optional<navlib::Cell> stepFor(int key) {
    switch (key) {
    case 'w':
    case KEY_UP:
        return navlib::Cell{0, -1};
    case 'a':
    case KEY_LEFT:
        return navlib::Cell{-1, 0};
    case 's':
    case KEY_DOWN:
        return navlib::Cell{0, 1};
    case 'd':
    case KEY_RIGHT:
        return navlib::Cell{1, 0};
    case ' ':
    case '.':
        return navlib::Cell{};
    default:
        return std::nullopt;
    }
}

void press(Game& game, int key) {
    if (const auto step = stepFor(key); step && game.outcome() == Outcome::Playing)
        game.play(*step);
}

short colourOf(char symbol) {
    if (symbol == '.')
        return COLOR_YELLOW;
    if (symbol == '~')
        return COLOR_CYAN;
    if (symbol == '@' || symbol == '>' || symbol == '+' || symbol == '/')
        return COLOR_GREEN;
    return symbol == '#' || symbol == 'o' ? COLOR_WHITE : COLOR_RED;
}

void draw(const Game& game) {
    erase();
    int y = 0;
    for (const std::string& row : game.picture()) {
        move(y++, 0);
        for (const char symbol : row)
            addch(static_cast<chtype>(symbol) | static_cast<chtype>(COLOR_PAIR(colourOf(symbol))));
    }
    mvaddstr(y, 0, game.status().c_str());
    mvaddstr(y + 1, 0, "Sunlight (.) slows a vampire (V), who also uses crypts (o).");
    mvaddstr(y + 2, 0, "The hound (H) won't swim (~). Stars show their plans.");
    mvaddstr(y + 3, 0, "Arrows or WASD: move. Space: wait. Q: quit.");
}

/// Puts the terminal back, whatever ends the game.
struct Screen {
    Screen() {
        initscr();
        cbreak();
        noecho();
        keypad(stdscr, true);
        curs_set(0);
        start_color();
        for (short colour = COLOR_RED; colour <= COLOR_WHITE; ++colour)
            init_pair(colour, colour, COLOR_BLACK);
    }
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;
    ~Screen() { endwin(); }
};

void playInTerminal(Game& game) {
    const Screen screen;
    for (int key = 0; key != 'q' && key != 'Q' && key != ERR; key = getch()) {
        press(game, key);
        draw(game);
    }
}

void replay(Game& game, std::string_view keys) {
    for (const char key : keys)
        press(game, key);
    for (const std::string& row : game.picture())
        std::cout << row << '\n';
    std::cout << game.status() << '\n';
}

} // namespace

int main(int argc, char** argv) try {
    if (argc != 2 && argc != 3)
        throw std::runtime_error("Usage: chase LEVEL.nav [KEYS]\nWith KEYS (w, a, s, d, and . to wait) it "
                                 "plays them and prints the end.");
    Game game(*navlib::NavMap::load(argv[1], {.expectUpdates = true})); // `*` throws the error, if any.
    if (argc == 3)
        replay(game, argv[2]);
    else
        playInTerminal(game);
} catch (const std::runtime_error& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
