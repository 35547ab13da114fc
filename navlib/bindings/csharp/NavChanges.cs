using System;
using System.Collections.Generic;
using System.Linq;
using static Navlib.Native;

namespace Navlib
{
    /// <summary>Changes for NavMap.Apply, which checks them. The list stays as it is until Clear.</summary>
    public sealed unsafe class NavChanges : IDisposable
    {
        internal readonly ChangesHandle Handle;

        public NavChanges()
        {
            NavError status = navlib_changes_create(out IntPtr created);
            Handle = NavHandle.Own(new ChangesHandle(), status, created);
        }

        public void Dispose() => Handle.Dispose();

        public NavChanges Clear() => Then(navlib_changes_clear(Handle));

        public NavChanges SetWall(Cell cell, bool solid) => Then(navlib_change_wall(Handle, cell, Flag(solid)));

        public NavChanges SetDoor(int door, bool open) => Then(navlib_change_door(Handle, door, Flag(open)));

        /// <summary>One value for each cell of the area, row by row, or a single one for them all.</summary>
        public NavChanges SetPlane(NavPlane plane, CellRect area, params byte[] values) =>
            Paint((int)plane, area, values);

        /// <summary>One value for each cell of the area, row by row, or a single one for them all.</summary>
        public NavChanges SetLayer(int layer, CellRect area, params byte[] values) =>
            Paint(NavMap.LayerPlane(layer), area, values);

        /// <summary>Fixes a cell's cost for every profile. With null, its terrain and layers count again.</summary>
        public NavChanges SetCellCost(Cell cell, double? cost) => Then(cost.HasValue
            ? navlib_change_cell_cost(Handle, cell, cost.Value)
            : navlib_change_restore_cell_cost(Handle, cell));

        /// <summary>One profile's own weight or, without a profile, the default.</summary>
        public NavChanges SetLayerWeight(int layer, double weight, int? profile = null) =>
            Then(navlib_change_layer_weight(Handle, layer, profile ?? None, weight));

        /// <summary>Likewise. A profile's own cost may be infinite: impassable.</summary>
        public NavChanges SetTerrainCost(int terrain, double cost, int? profile = null) =>
            Then(navlib_change_terrain_cost(Handle, terrain, profile ?? None, cost));

        public NavChanges ReplaceDoors(IEnumerable<NavDoor> doors) => Replace(doors, (d, pins) => new Door
        {
            Name = pins.Text(d.Name), Cells = pins.Array(d.Cells), CellCount = d.Cells.Length, Open = Flag(d.Open),
        }, navlib_change_doors);

        public NavChanges ReplaceLinks(IEnumerable<NavLink> links) => Replace(links, (l, pins) => new Link
        {
            Name = pins.Text(l.Name), From = l.From, To = l.To, Cost = l.Cost, Profiles = l.Profiles,
        }, navlib_change_links);

        public NavChanges ReplaceMarkers(IEnumerable<NavMarker> markers) => Replace(markers, (m, pins) => new Marker
        {
            Name = pins.Text(m.Name), Tag = pins.Text(m.Tag), Cell = m.Cell,
        }, navlib_change_markers);

        NavChanges Replace<T, TNative>(IEnumerable<T> items, Func<T, Pins, TNative> convert,
                                       Func<ChangesHandle, TNative[], int, NavError> add)
        {
            using (var pins = new Pins())
            {
                TNative[] list = items.Select(item => convert(item, pins)).ToArray();
                return Then(add(Handle, list, list.Length));
            }
        }

        NavChanges Paint(int plane, CellRect area, byte[] values)
        {
            fixed (byte* source = NotNull(values, nameof(values)))
                return Then(navlib_change_plane(Handle, plane, area, source, values.Length));
        }

        NavChanges Then(NavError status)
        {
            Check(status);
            return this;
        }
    }
}
