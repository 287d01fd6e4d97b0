#include "cli/run.h"

#include "base/win32.h"
#include "common/system.h"

static HANDLE open_for_child(const wchar_t *path, DWORD access, DWORD disposition) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    HANDLE handle = CreateFileW(path, access, FILE_SHARE_READ | FILE_SHARE_WRITE, &inherited, disposition, 0, NULL);
    require(handle != INVALID_HANDLE_VALUE);
    return handle;
}

int spawn_and_wait(const char *const *words, const char *out_path, const char *err_path) {
    skip_unless(strstr(words[0], ".exe"), path_of("%s is not a Windows program", words[0]).text);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = open_for_child(L"NUL", GENERIC_READ, OPEN_EXISTING),
                            .hStdOutput = open_for_child(to_windows(out_path).text, GENERIC_WRITE, CREATE_ALWAYS),
                            .hStdError = open_for_child(to_windows(err_path).text, GENERIC_WRITE, CREATE_ALWAYS)};
    wchar_t *line = system_command_line(words[0], words + 1);
    PROCESS_INFORMATION child;
    require_that(CreateProcessW(to_windows(words[0]).text + 4, line, NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child),
                 "cannot run %s: error %lu", words[0], GetLastError());
    DWORD status;
    require(WaitForSingleObject(child.hProcess, INFINITE) == 0 && GetExitCodeProcess(child.hProcess, &status));
    const HANDLE handles[] = {child.hProcess, child.hThread, startup.hStdInput, startup.hStdOutput, startup.hStdError};
    for (size_t i = 0; i < COUNT(handles); i++) {
        CloseHandle(handles[i]);
    }
    free(line);
    return (int)status; /* the code of a crash has its top bit set */
}
