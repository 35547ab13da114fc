#pragma once

#include "level/stamp.h"

#include <QMimeData>

namespace waypaint {

inline constexpr const char* kStampMimeType = "application/x-waypaint-stamp";

/// A stamp on the system's clipboard. It is encoded only when another program asks for it.
class StampData : public QMimeData {
public:
    explicit StampData(std::shared_ptr<const Stamp> stamp) : stamp_(std::move(stamp)) {}

    const std::shared_ptr<const Stamp>& stamp() const { return stamp_; }
    QStringList formats() const override { return {kStampMimeType}; }

protected:
    QVariant retrieveData(const QString& format, QMetaType type) const override;

private:
    std::shared_ptr<const Stamp> stamp_;
};

/// Reads another editor's `StampData`. Throws a `UserError`. Any thread may call it.
Stamp decodeStamp(const QByteArray& bytes);

} // namespace waypaint
