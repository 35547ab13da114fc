using System.IO;
using UnityEditor.AssetImporters;

namespace Navlib.Editor
{
    /// <summary>Makes each .nav file a <see cref="NavAsset"/>, again whenever Waypaint exports it.</summary>
    [ScriptedImporter(1, "nav")]
    public sealed class NavImporter : ScriptedImporter
    {
        public override void OnImportAsset(AssetImportContext context)
        {
            NavAsset asset = NavAsset.Create(File.ReadAllBytes(context.assetPath));
            context.AddObjectToAsset("map", asset);
            context.SetMainObject(asset);
            try
            {
                // A damaged file should show in the console now, and not when the game loads it.
                asset.Load(new BakeOptions { MemoryBudget = 0 }).Dispose();
            }
            catch (NavException error)
            {
                context.LogImportError(context.assetPath + ": " + error.Message);
            }
        }
    }
}
