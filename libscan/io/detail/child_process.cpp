#include "libscan/io/detail/child_process.hpp"

#include <algorithm>
#include <array>
#include <csignal>
#include <fstream>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "libscan/core/error.hpp"
#include "libscan/io/limits.hpp"

namespace scan::io {
namespace {

enum class Kind : std::uint64_t { data, done, input_error, library_error, out_of_memory };

struct Heading {
    Kind kind;
    std::uint64_t size;
};

void write_all(int pipe, const char* bytes, std::size_t count) {
    while (count > 0) {
        const ssize_t written = write(pipe, bytes, count);
        if (written < 0 && errno == EINTR) continue;
        if (written < 0) _exit(1);
        bytes += written;
        count -= written;
    }
}

void send(int pipe, Kind kind, std::string_view bytes) {
    const Heading heading{kind, bytes.size()};
    write_all(pipe, reinterpret_cast<const char*>(&heading), sizeof heading);
    write_all(pipe, bytes.data(), bytes.size());
}

/// Returns false if the machine's own limit is the tighter one.
bool limit_memory(std::uint64_t input_bytes) {
    std::array<std::uint64_t, 6> pages{};  // The last is that of the data.
    std::ifstream usage("/proc/self/statm");
    for (std::uint64_t& count : pages) usage >> count;
    rlimit data{};
    rlimit space{};
    if (!usage || getrlimit(RLIMIT_DATA, &data) != 0 || getrlimit(RLIMIT_AS, &space) != 0) return false;
    const std::uint64_t allowance = limits::decoder_bytes + limits::expansion * input_bytes;
    const std::uint64_t page_bytes = getpagesize();
    if (pages.back() * page_bytes + allowance > data.rlim_cur) return false;
    data.rlim_cur = pages.back() * page_bytes + allowance;
    return setrlimit(RLIMIT_DATA, &data) == 0 && pages.front() * page_bytes + allowance <= space.rlim_cur;
}

/// Until the next message. It is processor time, so that a busy machine fails no good file.
void limit_time(std::uint64_t input_bytes) {
    constexpr std::uint64_t million = 1'000'000;
    const std::uint64_t microseconds = million + input_bytes * million / limits::decoder_bytes_per_second;
    const itimerval timer{
        .it_value = {static_cast<time_t>(microseconds / million), static_cast<suseconds_t>(microseconds % million)}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

/// The child must not outlive its parent, run its handlers, print or dump core.
void detach(int pipe) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGPIPE, SIGPROF, SIGSEGV, SIGBUS, SIGABRT, SIGFPE})
        std::signal(number, SIG_DFL);
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
    const int nowhere = open("/dev/null", O_WRONLY);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
        if (nowhere >= 0 && stream != pipe) dup2(nowhere, stream);
    }
}

[[noreturn]] void run_child(int pipe, std::uint64_t input_bytes,
                            const std::function<void(const ChildProcess::Send&)>& work) {
    detach(pipe);
    limit_time(input_bytes);
    const bool has_allowance = limit_memory(input_bytes);
    try {
        work([&](std::string_view bytes) {
            if (!bytes.empty()) send(pipe, Kind::data, bytes);
            limit_time(input_bytes);
        });
        send(pipe, Kind::done, {});
    } catch (const InputError& error) {
        send(pipe, Kind::input_error, error.what());
    } catch (const std::bad_alloc&) {
        send(pipe, has_allowance ? Kind::library_error : Kind::out_of_memory,
             "it asks for far more memory than its size can need");
    } catch (const std::exception& error) {
        send(pipe, Kind::library_error, error.what());
    } catch (...) {
        send(pipe, Kind::library_error, "it cannot be decoded");
    }
    _exit(0);
}

/// A library's message may quote the file's bytes at any length.
std::string brief(std::string message) {
    constexpr std::size_t longest = 160;
    message.resize(std::min({message.size(), message.find('\n'), longest}));
    std::erase_if(message, [](char c) { return c < ' ' || c > '~'; });
    message.erase(message.find_last_not_of(". ") + 1);
    return message;
}

}  // namespace

ChildProcess::ChildProcess(const Source& source, std::string format, std::uint64_t input_bytes,
                           const std::function<void(const Send&)>& work)
    : source_(source), format_(std::move(format)) {
    const auto failure = [&] {
        return MachineError(fmt::format("{}: cannot start its decoder: {}; free some memory, or run fewer jobs",
                                        source.name(), std::generic_category().message(errno)));
    };
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) throw failure();
    child_ = fork();
    if (child_ == 0) {
        close(ends[0]);
        run_child(ends[1], input_bytes, work);
    }
    close(ends[1]);
    pipe_ = ends[0];
    if (child_ < 0) {
        close(pipe_);
        throw failure();
    }
}

ChildProcess::~ChildProcess() {
    close(pipe_);
    if (child_ < 0) return;
    kill(child_, SIGKILL);
    while (waitpid(child_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::string ChildProcess::receive() {
    Heading heading{};
    read_exactly(reinterpret_cast<char*>(&heading), sizeof heading);
    std::string bytes(heading.size, '\0');
    read_exactly(bytes.data(), bytes.size());
    if (heading.kind == Kind::input_error) throw InputError(bytes);
    if (heading.kind == Kind::out_of_memory) throw std::bad_alloc();
    if (heading.kind == Kind::library_error)
        source_.fail_damaged(fmt::format("its {} data is damaged ({})", format_, brief(bytes)));
    return bytes;
}

void ChildProcess::read_exactly(char* target, std::size_t count) {
    while (count > 0) {
        const ssize_t got = read(pipe_, target, count);
        if (got < 0 && errno == EINTR) continue;
        if (got <= 0) break;
        target += got;
        count -= got;
    }
    if (count == 0) return;
    int status = 0;
    while (waitpid(child_, &status, 0) < 0 && errno == EINTR) continue;
    child_ = -1;
    const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    if (signal == SIGKILL) throw std::bad_alloc();  // The kernel's answer to a full memory.
    source_.fail_damaged(
        fmt::format("its {} data is damaged (decoding it {})", format_, signal == SIGPROF ? "does not end" : "fails"));
}

}  // namespace scan::io
