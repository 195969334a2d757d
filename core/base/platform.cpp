#include "core/base/platform.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace inquest::platform {
namespace {

constexpr std::size_t hugePageSize = std::size_t{2} << 20;

bool isMapped(std::size_t size)
{
    return size >= hugePageSize;
}

// The kernel aligns a mapping for huge pages only when its length is a whole number of them.
std::size_t mappedSize(std::size_t size)
{
    return (size + hugePageSize - 1) / hugePageSize * hugePageSize;
}

void* allocateBlock(std::size_t size)
{
    if (!isMapped(size))
        return std::malloc(size);
    void* block = mmap(nullptr, mappedSize(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return nullptr;
    madvise(block, mappedSize(size), MADV_HUGEPAGE);
    return block;
}

} // namespace

void* resizeBlock(void* block, std::size_t oldSize, std::size_t newSize)
{
// ThreadSanitizer does not follow mremap.
#ifndef __SANITIZE_THREAD__
    if (isMapped(oldSize) && isMapped(newSize)) {
        void* moved = mremap(block, mappedSize(oldSize), mappedSize(newSize), MREMAP_MAYMOVE);
        if (moved == MAP_FAILED)
            throw std::bad_alloc();
        return moved;
    }
#endif
    void* fresh = nullptr;
    if (newSize > 0) {
        fresh = allocateBlock(newSize);
        if (!fresh)
            throw std::bad_alloc();
        if (block)
            std::memcpy(fresh, block, std::min(oldSize, newSize));
    }
    if (isMapped(oldSize))
        munmap(block, mappedSize(oldSize));
    else
        std::free(block);
    return fresh;
}

} // namespace inquest::platform
