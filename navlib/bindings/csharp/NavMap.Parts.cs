using System;
using static Navlib.Native;

namespace Navlib
{
    // Copies of the map's parts as they are now.
    public sealed unsafe partial class NavMap
    {
        public MapInfo Info
        {
            get
            {
                MapInfo info;
                Check(navlib_map_info(Handle, &info));
                return info;
            }
        }

        /// <summary>Throws if the list has no such name.</summary>
        public int IndexOf(NavList list, string name)
        {
            int index;
            Check(navlib_map_index_of(Handle, list, Utf8.Write(NotNull(name, nameof(name))), &index));
            return index;
        }

        /// <summary>With the cost for a profile or, without one, the default.</summary>
        public NavTerrain GetTerrain(int index, int? profile = null)
        {
            using (Handle.Borrow())
            {
                Terrain t;
                Check(navlib_map_terrain(Handle, index, profile ?? None, &t));
                return new NavTerrain { Name = Utf8.Read(t.Name), Cost = t.Cost };
            }
        }

        /// <summary>With the weight for a profile or, without one, the default.</summary>
        public NavLayer GetLayer(int index, int? profile = null)
        {
            using (Handle.Borrow())
            {
                Layer l;
                Check(navlib_map_layer(Handle, index, profile ?? None, &l));
                return new NavLayer { Name = Utf8.Read(l.Name), Weight = l.Weight };
            }
        }

        public NavProfile GetProfile(int index)
        {
            using (Handle.Borrow())
            {
                Profile p;
                Check(navlib_map_profile(Handle, index, &p));
                return new NavProfile
                {
                    Name = Utf8.Read(p.Name), Size = p.Size, Moves = p.Moves, Corners = p.Corners,
                    TurnCost = p.TurnCost, WallCost = p.WallCost, WallRange = p.WallRange,
                };
            }
        }

        public NavMarker GetMarker(int index)
        {
            using (Handle.Borrow())
            {
                Marker m;
                Check(navlib_map_marker(Handle, index, &m));
                var marker = new NavMarker { Name = Utf8.Read(m.Name), Tag = Utf8.Read(m.Tag), Cell = m.Cell };
                return WithProperties(marker, NavList.Markers, index);
            }
        }

        public NavLink GetLink(int index)
        {
            using (Handle.Borrow())
            {
                Link l;
                Check(navlib_map_link(Handle, index, &l));
                var link = new NavLink
                {
                    Name = Utf8.Read(l.Name), From = l.From, To = l.To, Cost = l.Cost, Profiles = l.Profiles,
                };
                return WithProperties(link, NavList.Links, index);
            }
        }

        public NavDoor GetDoor(int index)
        {
            using (Handle.Borrow())
            {
                Door d;
                Check(navlib_map_door(Handle, index, &d));
                var edges = new NavEdge[d.EdgeCount];
                for (int i = 0; i < edges.Length; ++i)
                    edges[i] = d.Edges[i];
                var door = new NavDoor
                {
                    Name = Utf8.Read(d.Name), Cells = Copy(d.Cells, d.CellCount), Edges = edges, Open = d.Open,
                    Profiles = ~d.BarredProfiles,
                };
                return WithProperties(door, NavList.Doors, index);
            }
        }

        public NavZone GetZone(int index)
        {
            using (Handle.Borrow())
            {
                Zone z;
                Check(navlib_map_zone(Handle, index, &z));
                var zone = new NavZone { Name = Utf8.Read(z.Name), Tag = Utf8.Read(z.Tag), Cells = Copy(z.Cells, z.CellCount) };
                return WithProperties(zone, NavList.Zones, index);
            }
        }

        public NavPatrol GetPatrol(int index)
        {
            using (Handle.Borrow())
            {
                Patrol p;
                Check(navlib_map_patrol(Handle, index, &p));
                return new NavPatrol
                {
                    Name = Utf8.Read(p.Name), Waypoints = Copy(p.Waypoints, p.WaypointCount), Looped = p.Looped,
                };
            }
        }

        static Cell[] Copy(Cell* lent, int count)
        {
            var cells = new Cell[count];
            for (int i = 0; i < count; ++i)
                cells[i] = lent[i];
            return cells;
        }

        T WithProperties<T>(T item, NavList list, int index) where T : NavObject
        {
            var all = new NavResults<Property>();
            int count;
            NavError status;
            do
            {
                fixed (Property* target = all.Items)
                    status = navlib_map_properties(Handle, list, index, target, all.Items.Length, &count);
            } while (all.GrewAfter(status));
            for (int i = 0; i < count; ++i)
                item.Properties[Utf8.Read(all.Items[i].Key)] = Utf8.Read(all.Items[i].Value);
            return item;
        }

        /// <summary>Doors do not count.</summary>
        public bool HasThinWall(NavEdge edge)
        {
            byte solid;
            Check(navlib_map_has_thin_wall(Handle, edge, &solid));
            return solid != 0;
        }

        /// <summary>Copies a block of cells, row by row.</summary>
        public void ReadPlane(NavPlane plane, CellRect area, byte[] values)
        {
            fixed (byte* target = NotNull(values, nameof(values)))
                Check(navlib_map_read_plane(Handle, plane, area, target, values.Length));
        }

        public void ReadLayer(int layer, CellRect area, byte[] values) => ReadPlane(LayerPlane(layer), area, values);

        // In C a negative number names another plane.
        internal static NavPlane LayerPlane(int layer) =>
            layer >= 0 ? (NavPlane)layer : throw new ArgumentOutOfRangeException(nameof(layer));
    }
}
