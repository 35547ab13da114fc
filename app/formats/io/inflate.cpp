#include "formats/io/inflate.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <new>

namespace waypaint {

Inflated inflateZlib(QByteArrayView data, std::span<std::byte> out) {
    constexpr int kEitherFraming = MAX_WBITS + 32;
    z_stream stream{};
    stream.next_in = reinterpret_cast<const Bytef*>(data.data());
    stream.avail_in = static_cast<uInt>(data.size());
    stream.next_out = reinterpret_cast<Bytef*>(out.data());
    stream.avail_out = static_cast<uInt>(out.size());
    if (inflateInit2(&stream, kEitherFraming) != Z_OK)
        throw std::bad_alloc();
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_STREAM_END)
        return {Inflated::Outcome::Done, stream.total_out};
    const bool more = status == Z_BUF_ERROR && stream.avail_out == 0 && stream.avail_in > 0;
    return {more ? Inflated::Outcome::TooLong : Inflated::Outcome::Damaged};
}

Inflated inflateZstd(QByteArrayView data, std::span<std::byte> out) {
    const std::size_t size =
        ZSTD_decompress(out.data(), out.size(), data.data(), static_cast<std::size_t>(data.size()));
    if (ZSTD_isError(size) == 0)
        return {Inflated::Outcome::Done, size};
    return {ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? Inflated::Outcome::TooLong
                                                                   : Inflated::Outcome::Damaged};
}

} // namespace waypaint
