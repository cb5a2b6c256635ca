#include "gpu/buffer_texture.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace fragscope {
inline namespace deferred {
namespace {

/// A frame may let go of a checkpoint's pictures as well as its own, and later ones take as many.
constexpr std::size_t kMostSparesOfAForm = 8;
constexpr int kReadTileSide = 32;
/// Each read waits for the driver. After this many, one read of the rest is the quicker way.
constexpr std::size_t kMostTilesRead = 24;

int levelCountOf(const BufferForm& form) {
    const auto side = static_cast<unsigned>(std::max(form.width, form.height));
    return form.mipmapped ? static_cast<int>(std::bit_width(side)) : 1;
}

Rect levelRect(const BufferForm& form, int level) {
    return {0, 0, std::max(form.width >> level, 1), std::max(form.height >> level, 1)};
}

}  // namespace

BufferTexture::BufferTexture(const BufferForm& form) : form_(form) {
    glBindTexture(target(), texture_.get());
    glTexStorage2D(target(), levelCountOf(form), form.isCube ? GL_RGBA16F : GL_RGBA32F, form.width,
                   form.height);
    bind(GL_DRAW_FRAMEBUFFER, 0);
    complete_ = glCheckFramebufferStatus(GL_DRAW_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void BufferTexture::bind(GLenum purpose, int face, int level) {
    glBindFramebuffer(purpose, framebuffer_.get());
    if (std::exchange(attached_, {face, level}) == std::pair(face, level)) return;
    glFramebufferTexture2D(purpose, GL_COLOR_ATTACHMENT0, targetOf(face), texture_.get(), level);
}

GLuint BufferTexture::name(bool mipmapped) {
    if (mipmapped && !std::exchange(hasMipmaps_, true)) {
        glBindTexture(target(), texture_.get());
        glGenerateMipmap(target());
    }
    return texture_.get();
}

std::unique_ptr<BufferTexture> BufferShelf::borrow(const BufferForm& form) {
    const auto spare = std::ranges::find(spares_, form, &BufferTexture::form);
    if (spare == spares_.end()) {
        auto texture = std::make_unique<BufferTexture>(form);
        return texture->complete() ? std::move(texture) : nullptr;
    }
    std::unique_ptr<BufferTexture> texture = std::move(*spare);
    spares_.erase(spare);
    texture->outdateMipmaps();
    return texture;
}

void BufferShelf::giveBack(std::unique_ptr<BufferTexture> texture) {
    const auto alike = std::ranges::count(spares_, texture->form(), &BufferTexture::form);
    if (static_cast<std::size_t>(alike) < (texture->form().isCube ? 1 : kMostSparesOfAForm))
        spares_.push_back(std::move(texture));
}

std::shared_ptr<const TextureImage> DrawnBuffer::imageOf(std::unique_ptr<BufferTexture> texture,
                                                         std::weak_ptr<BufferShelf> shelf) {
    const BufferForm form = texture->form();
    auto image = std::make_shared<TextureImage>();
    image->shape = form.shape();
    image->format = form.format();
    for (int level = 0; level < levelCountOf(form); ++level) {
        const Rect rect = levelRect(form, level);
        image->levels.push_back({rect.width, rect.height, form.faces()});
    }
    image->drawn = std::make_shared<DrawnBuffer>(std::move(texture), std::move(shelf));
    return image;
}

DrawnBuffer::DrawnBuffer(std::unique_ptr<BufferTexture> texture, std::weak_ptr<BufferShelf> shelf)
    : texture_(std::move(texture)), shelf_(std::move(shelf)) {}

DrawnBuffer::~DrawnBuffer() {
    const std::shared_ptr<BufferShelf> shelf = shelf_.lock();
    if (shelf) shelf->giveBack(std::move(texture_));
    if (shelf && turned_) shelf->giveBack(std::move(turned_));
}

Texel DrawnBuffer::texel(int level, int x, int y, int layer) const {
    Sheet& sheet = sheetOf(level, layer);
    const Rect all = levelRect(texture_->form(), level);
    if (sheet.tiles.size() == kMostTilesRead) sheet = {.whole = read(level, layer, all)};
    if (!sheet.whole.empty()) return sheet.whole[static_cast<std::size_t>(y) * all.width + x];

    Rect rect{x - x % kReadTileSide, y - y % kReadTileSide};
    rect.width = std::min(kReadTileSide, all.width - rect.x);
    rect.height = std::min(kReadTileSide, all.height - rect.y);
    std::vector<Texel>& tile = sheet.tiles[rect.y * all.width + rect.x];
    if (tile.empty()) tile = read(level, layer, rect);
    return tile[(y - rect.y) * rect.width + x - rect.x];
}

// `texelFetch` reaches the halvings whatever the filter, so they are made for any reader.
unsigned DrawnBuffer::glName(bool upsideDown) const {
    const GLuint name = texture_->name(texture_->form().mipmapped);
    if (!upsideDown) return name;
    if (!turned_) makeTurned();
    return turned_ ? turned_->name(false) : 0;
}

/// A draw is being set up as this runs, so it puts back what it changes.
void DrawnBuffer::makeTurned() const {
    GLint target = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    const bool isCut = glIsEnabled(GL_SCISSOR_TEST) == GL_TRUE;
    glDisable(GL_SCISSOR_TEST);
    if (const std::shared_ptr<BufferShelf> shelf = shelf_.lock())
        turned_ = shelf->borrow(texture_->form());
    for (int level = 0; turned_ && level < levelCountOf(texture_->form()); ++level) {
        const Rect all = levelRect(texture_->form(), level);
        texture_->bind(GL_READ_FRAMEBUFFER, 0, level);
        turned_->bind(GL_DRAW_FRAMEBUFFER, 0, level);
        glBlitFramebuffer(0, 0, all.width, all.height, 0, all.height, all.width, 0,
                          GL_COLOR_BUFFER_BIT, GL_NEAREST);
    }
    if (isCut) glEnable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_FRAMEBUFFER, target);
}

void DrawnBuffer::fetchAll() const {
    const BufferForm& form = texture_->form();
    for (int level = 0; level < levelCountOf(form); ++level) {
        for (int face = 0; face < form.faces(); ++face) {
            Sheet& sheet = sheetOf(level, face);
            if (sheet.whole.empty()) sheet = {.whole = read(level, face, levelRect(form, level))};
        }
    }
}

std::size_t DrawnBuffer::fetchedTexels() const {
    std::size_t count = 0;
    for (const Sheet& sheet : sheets_) {
        count += sheet.whole.size();
        for (const auto& [place, tile] : sheet.tiles) count += tile.size();
    }
    return count;
}

DrawnBuffer::Sheet& DrawnBuffer::sheetOf(int level, int face) const {
    const BufferForm& form = texture_->form();
    if (sheets_.empty())
        sheets_.resize(static_cast<std::size_t>(levelCountOf(form)) * form.faces());
    return sheets_[level * form.faces() + face];
}

std::vector<Texel> DrawnBuffer::read(int level, int face, Rect rect) const {
    std::vector<Texel> texels(static_cast<std::size_t>(rect.width) * rect.height);
    texture_->name(level > 0);
    texture_->bind(GL_READ_FRAMEBUFFER, face, level);
    glReadPixels(rect.x, rect.y, rect.width, rect.height, GL_RGBA, GL_FLOAT, texels.data());
    return texels;
}

}  // namespace deferred
}  // namespace fragscope
