#pragma once

namespace fragscope {

/// From here on, running out of memory on any thread says so and ends the program with status 1.
/// `program` is its name, and must outlive it.
void exitWhenOutOfMemory(const char* program);

}  // namespace fragscope
