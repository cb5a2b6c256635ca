#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "session/session.h"
#include "workbench/lessons.h"
#include "workbench/picture_texture.h"

namespace fragscope {

/// What is offered while nothing is open: a new graph, and a card for each lesson.
class Welcome {
public:
    Welcome();

    /// Returns what was picked in this frame, if anything.
    std::optional<Document> draw(Ui& ui);
    /// Whether some card in view still lacks its picture.
    [[nodiscard]] bool busy() const { return drawing_ != nullptr; }

private:
    struct Card {
        Lesson lesson;
        PictureTexture picture;
        bool started = false;
    };

    bool drawCard(Card& card, float width, Ui& ui);

    std::vector<Card> cards_;
    std::unique_ptr<Session> drawing_;  // On the CPU, into one card's picture.
};

}  // namespace fragscope
