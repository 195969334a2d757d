#pragma once

#include "core/base/platform.h"

#include <algorithm>
#include <cstddef>
#include <type_traits>
#include <utility>

namespace inquest {

/// A vector for millions of plain values: it grows without copying, sits on huge pages and fills nothing in.
template <typename T>
class Buffer {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    Buffer() = default;
    /// The values are unset.
    explicit Buffer(std::size_t size) { resize(size); }
    Buffer(std::size_t size, T value) : Buffer(size) { std::fill_n(m_data, size, value); }
    Buffer(const Buffer& other) { append(other.m_data, other.m_size); }
    Buffer(Buffer&& other) noexcept { swap(other); }
    Buffer& operator=(Buffer other) noexcept
    {
        swap(other);
        return *this;
    }
    ~Buffer() { platform::resizeBlock(m_data, m_capacity * sizeof(T), 0); }

    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }
    [[nodiscard]] T* data() { return m_data; }
    [[nodiscard]] const T* data() const { return m_data; }
    [[nodiscard]] T* begin() { return m_data; }
    [[nodiscard]] T* end() { return m_data + m_size; }
    [[nodiscard]] const T* begin() const { return m_data; }
    [[nodiscard]] const T* end() const { return m_data + m_size; }
    T& operator[](std::size_t index) { return m_data[index]; }
    const T& operator[](std::size_t index) const { return m_data[index]; }

    void reserve(std::size_t capacity)
    {
        if (capacity > m_capacity) [[unlikely]]
            grow(capacity);
    }
    void resize(std::size_t size)
    {
        reserve(size);
        m_size = size;
    }
    void clear() { m_size = 0; }
    void push_back(T value)
    {
        reserve(m_size + 1);
        m_data[m_size++] = value;
    }
    void append(const T* values, std::size_t count)
    {
        reserve(m_size + count);
        std::copy_n(values, count, m_data + m_size);
        m_size += count;
    }

private:
    [[gnu::noinline]] void grow(std::size_t needed)
    {
        const std::size_t capacity = std::max({needed, m_capacity * 2, std::size_t{16}});
        m_data = static_cast<T*>(platform::resizeBlock(m_data, m_capacity * sizeof(T), capacity * sizeof(T)));
        m_capacity = capacity;
    }
    void swap(Buffer& other) noexcept
    {
        std::swap(m_data, other.m_data);
        std::swap(m_size, other.m_size);
        std::swap(m_capacity, other.m_capacity);
    }

    T* m_data = nullptr;
    std::size_t m_size = 0;
    std::size_t m_capacity = 0;
};

} // namespace inquest
