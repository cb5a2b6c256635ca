#include "api/json_cursor.h"

#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

namespace fragscope::api {

std::string spellingOf(std::string_view enumerator) {
    std::string spelling(enumerator);
    if (!spelling.empty() && spelling[0] >= 'A' && spelling[0] <= 'Z') spelling[0] += 'a' - 'A';
    return spelling;
}

bool Reader::absent() const { return !json_ || json_->is_null(); }

bool Reader::read(bool& truth) const {
    if (!json_ || !json_->is_boolean()) return fail("true or false");
    truth = json_->get<bool>();
    return true;
}

bool Reader::read(double& number) const {
    if (!json_ || !json_->is_number()) return fail("a finite number");
    number = json_->get<double>();
    return true;
}

bool Reader::read(AnyNumber& number) const {
    if (json_ && json_->is_number()) return read(number.value);
    const auto* text = json_ ? json_->get_ptr<const std::string*>() : nullptr;
    if (!text || (*text != "nan" && *text != "inf" && *text != "-inf")) return fail("a number");
    number.value = *text == "nan" ? NAN : *text == "inf" ? INFINITY : -INFINITY;
    return true;
}

bool Reader::read(std::string& text) const {
    if (!json_ || !json_->is_string()) return fail("text");
    text = json_->get_ref<const std::string&>();
    return true;
}

bool Reader::read(Bytes& bytes) const {
    std::vector<Bytes>& attachments = source_->attachments;
    std::int64_t index = 0;
    if (!member("$bytes").readWhole(index, 0, std::ssize(attachments) - 1)) {
        return fail("bytes that came with the message");
    }
    bytes = std::exchange(attachments[index], {});
    return true;
}

bool Reader::readWhole(std::int64_t& number, std::int64_t least, std::int64_t most) const {
    const double given = json_ && json_->is_number() ? json_->get<double>() : NAN;
    if (given != std::floor(given) || given < static_cast<double>(least) ||
        given > static_cast<double>(most)) {
        return fail("a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    }
    number = static_cast<std::int64_t>(given);
    return true;
}

bool Reader::readChoice(std::size_t& index, std::span<const std::string_view> enumerators) const {
    const auto* text = json_ ? json_->get_ptr<const std::string*>() : nullptr;
    std::string choices;
    for (index = 0; index < enumerators.size(); ++index) {
        const std::string spelling = spellingOf(enumerators[index]);
        if (text && *text == spelling) return true;
        choices += (index > 0 ? ", " : "") + spelling;
    }
    return fail("one of " + choices);
}

bool Reader::expectObject() const { return (json_ && json_->is_object()) || fail("an object"); }

bool Reader::expectArray(std::optional<std::size_t> length) const {
    if (json_ && json_->is_array() && (!length || *length == size())) return true;
    return fail(length ? "an array of " + std::to_string(*length) : "an array");
}

std::size_t Reader::size() const { return json_->size(); }

std::vector<std::string> Reader::keys() const {
    std::vector<std::string> names;
    for (const auto& entry : json_->get_ref<const nlohmann::json::object_t&>()) {
        names.push_back(entry.first);
    }
    return names;
}

Reader Reader::member(std::string_view name) const {
    Reader child(*this);
    child.json_ = nullptr;
    child.parent_ = this;
    child.name_ = name;
    child.index_.reset();
    if (json_) {
        if (const auto found = json_->find(name); found != json_->end()) child.json_ = &*found;
    }
    return child;
}

Reader Reader::element(std::size_t index) const {
    Reader child((*json_)[index], *source_);
    child.parent_ = this;
    child.index_ = index;
    return child;
}

bool Reader::fail(std::string_view expected) const {
    source_->fault = (parent_ ? "`" + path() + "`" : "the message") +
                     (json_ ? " must be " : " is missing, and must be ") + std::string(expected);
    return false;
}

std::string Reader::path() const {
    if (!parent_) return {};
    const std::string outer = parent_->path();
    if (index_) return outer + "[" + std::to_string(*index_) + "]";
    return outer + (outer.empty() ? "" : ".") + std::string(name_);
}

void Writer::write(bool truth) const { *json_ = truth; }

void Writer::write(std::int64_t number) const { *json_ = number; }

void Writer::write(double number) const {
    if (std::isfinite(number)) {
        *json_ = number;
    } else {
        write(std::string_view(std::isnan(number) ? "nan" : number < 0 ? "-inf" : "inf"));
    }
}

void Writer::write(std::string_view text) const { *json_ = text; }

void Writer::writeChoice(std::string_view enumerator) const { write(spellingOf(enumerator)); }

void Writer::attach(Bytes bytes) const { attachAs("$bytes", std::move(bytes)); }

void Writer::attachJson(std::string_view json) const {
    attachAs("$json", {{json.begin(), json.end()}});
}

void Writer::attachAs(std::string_view marker, Bytes bytes) const {
    beginObject(1);
    member(marker).write(static_cast<std::int64_t>(attachments_->size()));
    attachments_->push_back(std::move(bytes));
}

// An ordered object that outgrew its room would copy its members, and all that they hold.
void Writer::beginObject(std::size_t room) const {
    *json_ = nlohmann::ordered_json::value_t::object;
    json_->get_ref<nlohmann::ordered_json::object_t&>().reserve(room);
}

void Writer::beginArray(std::size_t room) const {
    *json_ = nlohmann::ordered_json::value_t::array;
    json_->get_ref<nlohmann::ordered_json::array_t&>().reserve(room);
}

Writer Writer::member(std::string_view name) const { return {(*json_)[name], *attachments_}; }

Writer Writer::element() const { return {json_->emplace_back(), *attachments_}; }

}  // namespace fragscope::api
