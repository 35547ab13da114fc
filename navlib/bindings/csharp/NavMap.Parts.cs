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
                Check(navlib_map_info(Handle, out MapInfo info));
                return info;
            }
        }

        /// <summary>Throws if the list has no such name.</summary>
        public int IndexOf(NavList list, string name)
        {
            Check(navlib_map_index_of(Handle, list, Utf8.Write(NotNull(name, nameof(name))), out int index));
            return index;
        }

        /// <summary>With the cost for a profile or, without one, the default.</summary>
        public NavTerrain GetTerrain(int index, int? profile = null)
        {
            lock (Reading)
            {
                Check(navlib_map_terrain(Handle, index, profile ?? None, out NamedValue t));
                return new NavTerrain { Name = Utf8.Read(t.Name), Cost = t.Value };
            }
        }

        /// <summary>With the weight for a profile or, without one, the default.</summary>
        public NavLayer GetLayer(int index, int? profile = null)
        {
            lock (Reading)
            {
                Check(navlib_map_layer(Handle, index, profile ?? None, out NamedValue l));
                return new NavLayer { Name = Utf8.Read(l.Name), Weight = l.Value };
            }
        }

        public NavProfile GetProfile(int index)
        {
            lock (Reading)
            {
                Check(navlib_map_profile(Handle, index, out Profile p));
                return new NavProfile
                {
                    Name = Utf8.Read(p.Name), Size = p.Size, Moves = p.Moves, Corners = p.Corners,
                    TurnCost = p.TurnCost,
                };
            }
        }

        public NavMarker GetMarker(int index)
        {
            lock (Reading)
            {
                Check(navlib_map_marker(Handle, index, out Marker m));
                return new NavMarker { Name = Utf8.Read(m.Name), Tag = Utf8.Read(m.Tag), Cell = m.Cell };
            }
        }

        public NavLink GetLink(int index)
        {
            lock (Reading)
            {
                Check(navlib_map_link(Handle, index, out Link l));
                return new NavLink
                {
                    Name = Utf8.Read(l.Name), From = l.From, To = l.To, Cost = l.Cost, Profiles = l.Profiles,
                };
            }
        }

        public NavDoor GetDoor(int index)
        {
            lock (Reading)
            {
                Check(navlib_map_door(Handle, index, out Door d));
                var cells = new Cell[d.CellCount];
                for (int i = 0; i < cells.Length; ++i)
                    cells[i] = ((Cell*)d.Cells)[i];
                return new NavDoor { Name = Utf8.Read(d.Name), Cells = cells, Open = d.Open != 0 };
            }
        }

        /// <summary>Copies a block of cells, row by row.</summary>
        public void ReadPlane(NavPlane plane, CellRect area, byte[] values) => Read((int)plane, area, values);

        public void ReadLayer(int layer, CellRect area, byte[] values) => Read(LayerPlane(layer), area, values);

        // In C a negative number names another plane.
        internal static int LayerPlane(int layer) =>
            layer >= 0 ? layer : throw new ArgumentOutOfRangeException(nameof(layer));

        void Read(int plane, CellRect area, byte[] values)
        {
            fixed (byte* target = NotNull(values, nameof(values)))
                Check(navlib_map_read_plane(Handle, plane, area, target, values.Length));
        }
    }
}
