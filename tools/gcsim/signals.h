#pragma once

namespace gcsim::cli {

/// Makes a closed pipe, or a file that outgrows its limit, a failed write instead of the end of the process.
void survive_failed_writes();

bool pipe_was_closed();

/// After Ctrl-C, ends the process as the signal would have, so that the shell sees it.
void obey_interrupt();

}  // namespace gcsim::cli
