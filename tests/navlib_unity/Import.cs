using System;
using Navlib;
using UnityEditor.AssetImporters;
using UnityEngine;

// Usage: Import.exe GOOD.nav DAMAGED.nav
static class Import
{
    static AssetImportContext Run(string path)
    {
        var context = new AssetImportContext { assetPath = path };
        new Navlib.Editor.NavImporter().OnImportAsset(context);
        return context;
    }

    static int Main(string[] files)
    {
        AssetImportContext good = Run(files[0]);
        using (NavMap map = ((NavAsset)good.mainObject).Load())
        {
            Vector2 centre = map.Grid.CentreOf(new Vector2Int(2, 1));
            bool holds = good.errors.Count == 0 && map.Grid.CellAt(centre) == new Cell(2, 1) &&
                Run(files[1]).errors.Count == 1;
            Console.WriteLine(holds ? "The importer works." : "The importer fails.");
            return holds ? 0 : 1;
        }
    }
}
