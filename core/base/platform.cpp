#include "core/base/platform.h"

#include "core/base/thread_priority.h"

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <mutex>
#include <new>
#include <span>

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

using Mapping = std::span<char>;

Mapping newMapping(std::size_t size)
{
    void* start = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED)
        throw std::bad_alloc();
    madvise(start, size, MADV_HUGEPAGE);
    return {static_cast<char*>(start), size};
}

Mapping remapped(Mapping mapping, std::size_t size)
{
// ThreadSanitizer does not follow mremap.
#ifdef __SANITIZE_THREAD__
    const Mapping moved = newMapping(size);
    std::memcpy(moved.data(), mapping.data(), std::min(mapping.size(), size));
    munmap(mapping.data(), mapping.size());
    return moved;
#else
    void* start = mremap(mapping.data(), mapping.size(), size, MREMAP_MAYMOVE);
    if (start == MAP_FAILED)
        throw std::bad_alloc();
    return {static_cast<char*>(start), size};
#endif
}

/// Freed mappings, to be used again: the kernel's clearing of new pages would be a fifth of a large join's time.
/// As much is given back as is newly mapped, so they do not raise the peak.
class SpareMappings {
public:
    Mapping take(std::size_t size)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_count == 0)
            return newMapping(size);
        const std::span spares(m_spares.data(), m_count);
        std::ranges::sort(spares, {}, &Mapping::size);
        Mapping& best = *std::min(std::ranges::lower_bound(spares, size, {}, &Mapping::size), spares.end() - 1);
        const std::size_t kept = std::min(best.size(), size);
        const Mapping taken = kept < size ? remapped(best, size) : best.first(size);
        best = best.subspan(kept);
        m_bytes -= kept;
        shed(size - kept);
        return taken;
    }

    void keep(Mapping mapping)
    {
        const std::scoped_lock lock(m_mutex);
        if (m_count == m_spares.size())
            shed(m_spares.back().size());
        m_spares.at(m_count++) = mapping;
        m_bytes += mapping.size();
        shed(m_bytes - std::min(m_bytes, maxBytes));
    }

    void giveBack(std::size_t bytes)
    {
        const std::scoped_lock lock(m_mutex);
        shed(bytes);
    }

private:
    static constexpr std::size_t maxBytes = std::size_t{256} << 20;

    void shed(std::size_t bytes)
    {
        for (std::size_t index = m_count; index-- > 0;) {
            Mapping& spare = m_spares.at(index);
            if (const std::size_t gone = std::min(bytes, spare.size()); gone > 0) {
                munmap(spare.last(gone).data(), gone);
                spare = spare.first(spare.size() - gone);
                bytes -= gone;
                m_bytes -= gone;
            }
            if (spare.empty())
                spare = m_spares.at(--m_count);
        }
    }

    std::mutex m_mutex;
    // Not a vector, so that it outlives every static and thread-local buffer.
    std::array<Mapping, 32> m_spares;
    std::size_t m_count = 0;
    std::size_t m_bytes = 0;
};

constinit SpareMappings spareMappings;

/// Smaller blocks come from malloc. Left alone, it returns a reader's buffers to the kernel after each part file.
[[gnu::constructor]] void keepFreedHeap()
{
    mallopt(M_MMAP_THRESHOLD, 8 << 20);
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

} // namespace

void* resizeBlock(void* block, std::size_t oldSize, std::size_t newSize)
{
    const auto oldMapping = [&] { return Mapping(static_cast<char*>(block), mappedSize(oldSize)); };
    if (isMapped(oldSize) && isMapped(newSize)) {
        spareMappings.giveBack(mappedSize(newSize) - std::min(mappedSize(oldSize), mappedSize(newSize)));
        return remapped(oldMapping(), mappedSize(newSize)).data();
    }
    void* fresh = nullptr;
    if (newSize > 0) {
        fresh = isMapped(newSize) ? spareMappings.take(mappedSize(newSize)).data() : std::malloc(newSize);
        if (!fresh)
            throw std::bad_alloc();
        if (block)
            std::memcpy(fresh, block, std::min(oldSize, newSize));
    }
    if (isMapped(oldSize))
        spareMappings.keep(oldMapping());
    else
        std::free(block);
    return fresh;
}

void giveWayToMainThread()
{
    // On Linux each thread has its own niceness, and the process's id names the main thread.
    constexpr int lowerBy = 7;
    setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + lowerBy);
}

} // namespace inquest::platform
