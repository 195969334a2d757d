#include "tests/support/program.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>
#include <utility>

namespace inquest::test {

Program::Program(std::vector<std::string> words)
{
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, m_folder.write("out", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, m_folder.write("err", "").c_str(), O_WRONLY, 0);
    const int error = posix_spawnp(&m_id, arguments.front(), &files, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&files);
    if (error != 0)
        qFatal("%s cannot be started: %s", arguments.front(), std::strerror(error));
}

Program::~Program()
{
    send(SIGKILL);
    wait();
}

void Program::send(int signal) const
{
    if (m_id != 0)
        kill(m_id, signal);
}

int Program::wait()
{
    if (m_id != 0)
        waitpid(std::exchange(m_id, 0), &m_status, 0);
    return WIFSIGNALED(m_status) ? -WTERMSIG(m_status) : WEXITSTATUS(m_status);
}

} // namespace inquest::test
