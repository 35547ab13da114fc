#pragma once

#include "support/random_world.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

/// libFuzzer's own mutation, in place. Gives the new size.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t maxSize);

namespace testing {

/// Changes one value of a JSON document. A change of bytes seldom gets past the parser.
class JsonMutator {
public:
    explicit JsonMutator(unsigned seed) : rng_(seed) {}

    QJsonObject mutated(const QJsonObject& root) {
        members_.clear();
        collect({}, root);
        countdown_ = rng_.between(1, static_cast<int>(members_.size()));
        return rewritten({}, root).toObject();
    }

private:
    /// The items of a list have the list's key.
    struct Member {
        QString key;
        QJsonValue value;
    };

    void collect(const QString& key, const QJsonValue& value) {
        members_.push_back({key, value});
        const QJsonObject object = value.toObject();
        for (auto member = object.begin(); member != object.end(); ++member)
            collect(member.key(), member.value());
        for (const auto& item : value.toArray())
            collect(key, item);
    }

    /// It visits values in the order of `collect`. An undefined value is left out.
    QJsonValue rewritten(const QString& key, const QJsonValue& value) {
        if (--countdown_ == 0)
            return changed(key, value);
        if (countdown_ > 0 && value.isObject()) {
            QJsonObject object = value.toObject();
            for (const QString& name : object.keys())
                object.insert(name, rewritten(name, object.value(name)));
            return object;
        }
        if (countdown_ > 0 && value.isArray()) {
            QJsonArray array;
            for (const auto& item : value.toArray()) {
                if (const QJsonValue kept = rewritten(key, item); !kept.isUndefined())
                    array.append(kept);
            }
            return array;
        }
        return value;
    }

    QJsonValue changed(const QString& key, const QJsonValue& value) {
        if (rng_.oneIn(8))
            return QJsonValue::Undefined;
        if (rng_.oneIn(16))
            return any(members_).value;
        if (rng_.oneIn(3))
            return namesakeOf(key, value.type());
        if (value.isDouble())
            return changedNumber(value.toDouble());
        if (value.isString())
            return changedText(value.toString().toUtf8());
        if (value.isArray()) {
            QJsonArray array = value.toArray();
            array.append(array.isEmpty() ? any(members_).value : namesakeOf(key, array.last().type()));
            return array;
        }
        if (value.isObject()) {
            QJsonObject object = value.toObject();
            const QJsonObject other = namesakeOf(key, value.type()).toObject();
            if (const QStringList names = other.keys(); !names.isEmpty()) {
                const QString& name = any(names);
                object.insert(name, other[name]);
            }
            return object;
        }
        return !value.toBool();
    }

    double changedNumber(double number) {
        return rng_.pick({number + 1, number - 1, number + 0.5, number * 2,    number * 3,   -number,
                          0.0,        1.0,        64.0,         255.0,         256.0,        65536.0,
                          1e6,        1e8,        2147483647.0, -2147483648.0, 4294967295.0, 1e18,
                          1e300,      -1e300,     1e-5,         1e-300});
    }

    QString changedText(QByteArray text) {
        const auto size = static_cast<std::size_t>(text.size());
        text.resize(text.size() + 8);
        text.resize(static_cast<qsizetype>(LLVMFuzzerMutate(reinterpret_cast<std::uint8_t*>(text.data()),
                                                            size, static_cast<std::size_t>(text.size()))));
        return QString::fromUtf8(text);
    }

    /// A value of this type that stands under this key somewhere.
    QJsonValue namesakeOf(const QString& key, QJsonValue::Type type) {
        std::vector<Member> found;
        std::ranges::copy_if(members_, std::back_inserter(found), [&](const Member& member) {
            return member.key == key && member.value.type() == type;
        });
        return any(found).value;
    }

    template <class List> const typename List::value_type& any(const List& list) {
        return *std::next(list.begin(), rng_.between(0, static_cast<int>(list.size()) - 1));
    }

    Random rng_;
    std::vector<Member> members_;
    int countdown_ = 0;
};

} // namespace testing
