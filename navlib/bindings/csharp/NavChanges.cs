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

        public NavChanges SetThinWall(NavEdge edge, bool solid) =>
            Then(navlib_change_thin_wall(Handle, edge, Flag(solid)));

        public NavChanges SetDoor(int door, bool open) => Then(navlib_change_door(Handle, door, Flag(open)));

        /// <summary>One value for each cell of the area, row by row, or a single one for them all.</summary>
        public NavChanges SetPlane(NavPlane plane, CellRect area, params byte[] values)
        {
            fixed (byte* source = NotNull(values, nameof(values)))
                return Then(navlib_change_plane(Handle, plane, area, source, values.Length));
        }

        /// <summary>One value for each cell of the area, row by row, or a single one for them all.</summary>
        public NavChanges SetLayer(int layer, CellRect area, params byte[] values) =>
            SetPlane(NavMap.LayerPlane(layer), area, values);

        /// <summary>Likewise: cells' own costs, in place of their terrain's. Layers still add, and 0 takes one away.</summary>
        public NavChanges SetBaseCosts(CellRect area, params double[] costs)
        {
            fixed (double* source = NotNull(costs, nameof(costs)))
                return Then(navlib_change_base_costs(Handle, area, source, costs.Length));
        }

        /// <summary>Fixes a cell's cost for every profile. With null, its terrain and layers count again.</summary>
        public NavChanges SetCellCost(Cell cell, double? cost) => Then(cost.HasValue
            ? navlib_change_cell_cost(Handle, cell, cost.Value)
            : navlib_change_restore_cell_cost(Handle, cell));

        /// <summary>One profile's own weight or, without a profile, the default.</summary>
        public NavChanges SetLayerWeight(int layer, double weight, int? profile = null) =>
            Then(navlib_change_layer_weight(Handle, layer, profile ?? None, weight));

        /// <summary>Likewise. Like any cost of a terrain, a cell or a link, it may be infinite: impassable.</summary>
        public NavChanges SetTerrainCost(int terrain, double cost, int? profile = null) =>
            Then(navlib_change_terrain_cost(Handle, terrain, profile ?? None, cost));

        /// <summary>Of a marker, a link, a door or a zone. A null value removes it.</summary>
        public NavChanges SetProperty(NavList list, int index, string key, string value) =>
            Then(navlib_change_property(Handle, list, index, Utf8.Write(NotNull(key, nameof(key))), Utf8.Write(value)));

        // These add to the end of a list.
        public NavChanges AddDoor(NavDoor door) => Add(NavList.Doors, door, pins =>
            navlib_change_add_door(Handle, (Door*)pins.Each(new[] { door }, Pinned)));
        public NavChanges AddLink(NavLink link) => Add(NavList.Links, link, pins =>
            navlib_change_add_link(Handle, (Link*)pins.Each(new[] { link }, Pinned)));
        public NavChanges AddMarker(NavMarker marker) => Add(NavList.Markers, marker, pins =>
            navlib_change_add_marker(Handle, (Marker*)pins.Each(new[] { marker }, Pinned)));

        // These lower the index of each later item by one.
        public NavChanges RemoveDoor(int door) => Then(navlib_change_remove_door(Handle, door));
        public NavChanges RemoveLink(int link) => Then(navlib_change_remove_link(Handle, link));
        public NavChanges RemoveMarker(int marker) => Then(navlib_change_remove_marker(Handle, marker));

        public NavChanges ReplaceDoors(IEnumerable<NavDoor> doors) => Replace(NavList.Doors, doors, (list, pins) =>
            navlib_change_doors(Handle, (Door*)pins.Each(list, Pinned), list.Length));
        public NavChanges ReplaceLinks(IEnumerable<NavLink> links) => Replace(NavList.Links, links, (list, pins) =>
            navlib_change_links(Handle, (Link*)pins.Each(list, Pinned), list.Length));
        public NavChanges ReplaceMarkers(IEnumerable<NavMarker> markers) => Replace(NavList.Markers, markers, (list, pins) =>
            navlib_change_markers(Handle, (Marker*)pins.Each(list, Pinned), list.Length));
        public NavChanges ReplaceZones(IEnumerable<NavZone> zones) => Replace(NavList.Zones, zones, (list, pins) =>
            navlib_change_zones(Handle, (Zone*)pins.Each(list, Pinned), list.Length));
        public NavChanges ReplacePatrols(IEnumerable<NavPatrol> patrols) => Replace(NavList.Patrols, patrols, (list, pins) =>
            navlib_change_patrols(Handle, (Patrol*)pins.Each(list, Pinned), list.Length));

        static Door Pinned(NavDoor d, Pins pins) => new Door
        {
            Name = pins.Text(d.Name), Open = d.Open, Cells = (Cell*)pins.Array(d.Cells), CellCount = d.Cells.Length,
            Edges = (NavEdge*)pins.Array(d.Edges), EdgeCount = d.Edges.Length, BarredProfiles = ~d.Profiles,
        };

        static Zone Pinned(NavZone z, Pins pins) => new Zone
        {
            Name = pins.Text(z.Name), Tag = pins.Text(z.Tag), Cells = (Cell*)pins.Array(z.Cells), CellCount = z.Cells.Length,
        };

        static Patrol Pinned(NavPatrol p, Pins pins) => new Patrol
        {
            Name = pins.Text(p.Name), Waypoints = (Cell*)pins.Array(p.Waypoints), WaypointCount = p.Waypoints.Length,
            Looped = p.Looped,
        };

        static Link Pinned(NavLink l, Pins pins) =>
            new Link { Name = pins.Text(l.Name), From = l.From, To = l.To, Cost = l.Cost, Profiles = l.Profiles };

        static Marker Pinned(NavMarker m, Pins pins) =>
            new Marker { Name = pins.Text(m.Name), Tag = pins.Text(m.Tag), Cell = m.Cell };

        NavChanges Add(NavList list, NavObject item, Func<Pins, NavError> add) => With(add).SetProperties(list, None, item);

        NavChanges Replace<T>(NavList list, IEnumerable<T> items, Func<T[], Pins, NavError> replace)
        {
            T[] all = items.ToArray();
            With(pins => replace(all, pins));
            for (int i = 0; i < all.Length; ++i)
                SetProperties(list, i, all[i] as NavObject);
            return this;
        }

        NavChanges SetProperties(NavList list, int index, NavObject item)
        {
            if (item?.Properties != null)
                foreach (KeyValuePair<string, string> each in item.Properties)
                    SetProperty(list, index, each.Key, each.Value);
            return this;
        }

        NavChanges With(Func<Pins, NavError> add)
        {
            using (var pins = new Pins())
                return Then(add(pins));
        }

        NavChanges Then(NavError status)
        {
            Check(status);
            return this;
        }
    }
}
