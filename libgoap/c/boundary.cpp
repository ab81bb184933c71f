#include "c/boundary.hpp"

#include <algorithm>
#include <array>

namespace goap {
namespace {

/// An array, so that noting a lack of memory needs none.
std::array<char, 4096>& last_error() {
    thread_local std::array<char, 4096> message{};
    return message;
}

goap_status noted(goap_status status, std::string_view message) {
    std::array<char, 4096>& buffer = last_error();
    buffer[message.copy(buffer.data(), buffer.size() - 1)] = '\0';
    return status;
}

}  // namespace

goap_status current_failure() noexcept {
    try {
        throw;
    } catch (const Error& error) {
        return noted(GOAP_BAD_INPUT, error.what());
    } catch (const std::bad_alloc&) {
        return noted(GOAP_OUT_OF_MEMORY, "out of memory; ask for fewer nodes");
    } catch (const std::exception& error) {
        return noted(GOAP_INTERNAL_ERROR, error.what());
    } catch (...) {
        return noted(GOAP_INTERNAL_ERROR, "unknown failure");
    }
}

const char* hand_out(std::string text) {
    thread_local std::string kept;
    kept = std::move(text);
    return kept.c_str();
}

std::string as_lines(const std::vector<std::string>& lines) {
    std::string text;
    for (const std::string& line : lines) text += line + '\n';
    return text;
}

std::string value_text(const Domain& domain, std::string_view variable, Value value) {
    return to_text(domain, domain.variables[*find(domain.variables, variable)].kind, value);
}

goap_status copy_steps(std::span<const Index> steps, std::uint32_t* buffer, std::size_t capacity, std::size_t* length) {
    *required(length) = steps.size();
    if (capacity < steps.size()) return GOAP_BUFFER_TOO_SMALL;
    std::ranges::copy(steps, items(buffer, steps.size()).begin());
    return GOAP_OK;
}

}  // namespace goap

const char* goap_last_error(void) {
    return goap::last_error().data();
}
