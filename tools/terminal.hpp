#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "pipelines/support/progress.hpp"

namespace scan2scene {

/// Shows warnings on stderr, and progress too where that is a terminal.
class TerminalProgress final : public Progress {
public:
    explicit TerminalProgress(bool quiet);
    ~TerminalProgress() override;

    void stage(std::string_view name) override;
    void advance(std::size_t done, std::size_t total) override;
    void warn(std::string_view message) override;

    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    void draw(std::string_view bar) const;
    void erase() const;

    bool quiet_;
    bool live_;
    std::string stage_;
    std::vector<std::string> warnings_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

/// Keeps stdout for the command's result: whatever a library prints there meanwhile goes to stderr.
class ResultStream {
public:
    ResultStream();
    ~ResultStream();
    ResultStream(const ResultStream&) = delete;
    ResultStream& operator=(const ResultStream&) = delete;

    /// False if the text could not be written whole.
    [[nodiscard]] bool write(std::string_view text) const;

private:
    int descriptor_;
};

}  // namespace scan2scene
