#include "index/table_memory.h"

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

namespace navlib::detail {

TableMemory::TableMemory(std::size_t size) : size_(size) {
    const std::align_val_t alignment{size >= kHugePage ? kHugePage : 64};
    bytes_ = {static_cast<std::byte*>(::operator new(size, alignment)), Free{alignment}};
#ifdef MADV_HUGEPAGE
    if (size >= kHugePage)
        madvise(data(), size, MADV_HUGEPAGE);
#endif
}

} // namespace navlib::detail
