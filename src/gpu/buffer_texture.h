#pragma once

#include <map>
#include <memory>
#include <vector>

#include "gpu/buffers.h"
#include "gpu/gl.h"

namespace fragscope {
inline namespace deferred {

/// A float texture, and the framebuffer that draws into it and reads from it.
class BufferTexture {
public:
    explicit BufferTexture(const BufferForm& form);

    [[nodiscard]] const BufferForm& form() const { return form_; }
    /// False if the driver could not make it.
    [[nodiscard]] bool complete() const { return complete_; }
    /// For drawing or for reading. It leaves the other binding alone.
    void bind(GLenum purpose, int face, int level = 0);
    /// Makes the halvings if they are wanted and out of date, and then binds it on the active unit.
    GLuint name(bool mipmapped);
    void outdateMipmaps() { hasMipmaps_ = false; }

private:
    [[nodiscard]] GLenum target() const {
        return form_.isCube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    }
    [[nodiscard]] GLenum targetOf(int face) const {
        return form_.isCube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : GL_TEXTURE_2D;
    }

    BufferForm form_;
    GlTexture texture_ = GlTexture::create();
    GlFramebuffer framebuffer_ = GlFramebuffer::create();
    std::pair<int, int> attached_{-1, -1};  // The face and the level.
    bool hasMipmaps_ = false;
    bool complete_ = false;
};

/// Textures that no picture is using.
class BufferShelf {
public:
    /// With any texels in it. Null if the driver cannot make one.
    [[nodiscard]] std::unique_ptr<BufferTexture> borrow(const BufferForm& form);
    void giveBack(std::unique_ptr<BufferTexture> texture);

private:
    std::vector<std::unique_ptr<BufferTexture>> spares_;
};

/// A finished picture. The CPU reads it back a tile at a time, as it comes to need each.
class DrawnBuffer final : public DrawnTexels {
public:
    /// The texture goes back to the shelf, if that is still there, when the image is let go.
    [[nodiscard]] static std::shared_ptr<const TextureImage> imageOf(
        std::unique_ptr<BufferTexture> texture, std::weak_ptr<BufferShelf> shelf);

    DrawnBuffer(std::unique_ptr<BufferTexture> texture, std::weak_ptr<BufferShelf> shelf);
    DrawnBuffer(const DrawnBuffer&) = delete;
    DrawnBuffer& operator=(const DrawnBuffer&) = delete;
    ~DrawnBuffer() override;

    [[nodiscard]] Texel texel(int level, int x, int y, int layer) const override;
    [[nodiscard]] unsigned glName(bool upsideDown) const override;
    void fetchAll() const override;
    void forgetFetched() const override { sheets_.clear(); }
    [[nodiscard]] std::size_t fetchedTexels() const override;

    [[nodiscard]] BufferTexture& texture() const { return *texture_; }

private:
    /// What has been read back of one level of one face.
    struct Sheet {
        std::map<int, std::vector<Texel>> tiles;
        std::vector<Texel> whole;
    };

    void makeTurned() const;
    [[nodiscard]] Sheet& sheetOf(int level, int face) const;
    [[nodiscard]] std::vector<Texel> read(int level, int face, Rect rect) const;

    std::unique_ptr<BufferTexture> texture_;
    mutable std::unique_ptr<BufferTexture> turned_;  // A copy, for a reader that starts at the top.
    std::weak_ptr<BufferShelf> shelf_;
    mutable std::vector<Sheet> sheets_;
};

}  // namespace deferred
}  // namespace fragscope
