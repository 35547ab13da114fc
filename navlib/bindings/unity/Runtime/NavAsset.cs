using UnityEngine;

namespace Navlib
{
    /// <summary>A .nav file in a Unity project. Drag it to a field of this type.</summary>
    [PreferBinarySerialization]
    public sealed class NavAsset : ScriptableObject
    {
        [SerializeField, HideInInspector] byte[] bytes;

        /// <summary>Holds the bytes of a .nav file, such as one that the game has downloaded.</summary>
        public static NavAsset Create(byte[] bytes)
        {
            NavAsset asset = CreateInstance<NavAsset>();
            asset.bytes = bytes;
            return asset;
        }

        /// <summary>Bakes a new map, which the caller disposes of. Any thread may call it.</summary>
        public NavMap Load(BakeOptions options = null) => NavMap.Load(bytes, options);
    }
}
