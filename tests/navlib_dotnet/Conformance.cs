using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Navlib;

// Runs the cases in the folder that it is given. README.md there says what each line does.
sealed class Conformance
{
    string folder;
    string[] words;
    NavMap map;
    NavQuery query;
    NavCrowd crowd;
    readonly NavFollower follower = new NavFollower();

    static int Main(string[] arguments)
    {
        var runner = new Conformance { folder = arguments[0] };
        int answers = 0, wrong = 0;
        foreach (string line in File.ReadLines(Path.Combine(runner.folder, "cases.txt")))
        {
            if (line == "" || line[0] == '#')
                continue;
            string[] sides = line.Split(new[] { " => " }, StringSplitOptions.None);
            runner.words = sides[0].Split(' ');
            if (sides.Length == 1)
            {
                runner.Act();
                continue;
            }
            ++answers;
            string answer = runner.Ask();
            if (answer != sides[1])
            {
                ++wrong;
                Console.WriteLine(line + "\n  but got " + answer);
            }
        }
        Console.WriteLine(answers + " answers, " + wrong + " wrong");
        return answers > 0 && wrong == 0 ? 0 : 1;
    }

    static double Number(string text) => double.Parse(text, CultureInfo.InvariantCulture);
    static Cell CellFrom(string text)
    {
        int[] parts = (text + ",0").Split(',').Select(int.Parse).ToArray();
        return new Cell(parts[0], parts[1], parts[2]);
    }
    static Cell[] Cells(string text) => text?.Split(';').Select(CellFrom).ToArray();
    Cell CellAt(int at) => CellFrom(words[at]);
    WorldPoint PointAt(int at) => new WorldPoint(Number(words[at].Split(',')[0]), Number(words[at].Split(',')[1]));
    string Option(string key) => words.FirstOrDefault(word => word.StartsWith(key + "="))?.Split('=')[1];

    static string Text(bool yes) => yes ? "1" : "0";
    static string Text(double cost) => BitConverter.DoubleToInt64Bits(cost).ToString("x16");
    static string Bits(double value) => BitConverter.ToInt32(BitConverter.GetBytes((float)value), 0).ToString("x8");
    static string Text(WorldPoint point) => Bits(point.X) + "," + Bits(point.Y);
    static string Text(Cell? cell) => cell?.ToString() ?? "-";
    static string Text(Enum status) => Regex.Replace(status.ToString(), "(?<=.)([A-Z])", "-$1").ToLowerInvariant();
    static string List<T>(IEnumerable<T> items) => items.Any() ? string.Join(";", items) : "-";

    void Start(NavMap baked)
    {
        map = baked;
        query = new NavQuery(map);
        crowd = new NavCrowd(map);
    }

    void Bake()
    {
        double[] costs = words[2].Split(';').Select(Number).ToArray();
        var grid = new NavGrid(int.Parse(words[1]), costs.Length / int.Parse(words[1]));
        byte[] walls = costs.Select(cost => (byte)(cost == 0 ? 1 : 0)).ToArray();
        Start(NavMap.Bake(new WorldDef { Grid = grid },
            new NavChanges().SetPlane(NavPlane.Walls, grid.Bounds, walls).SetBaseCosts(grid.Bounds, costs)));
    }

    void Act()
    {
        var change = new NavChanges();
        switch (words[0])
        {
            case "load": Start(NavMap.Load(Path.Combine(folder, words[1]))); break;
            case "bake": Bake(); break;
            case "profile": query = new NavQuery(map, words[1]); break;
            case "wall": map.Apply(change.SetWall(CellAt(1), words[2] == "1")); break;
            case "door": map.Apply(change.SetDoor(map.IndexOf(NavList.Doors, words[1]), words[2] == "1")); break;
            case "cell-cost": map.Apply(change.SetCellCost(CellAt(1), Number(words[2]))); break;
            case "layer-weight": map.Apply(change.SetLayerWeight(map.IndexOf(NavList.Layers, words[1]), Number(words[2]))); break;
            case "agent": crowd.SetGoal(crowd.Add(CellAt(1), new AgentOptions { Speed = Number(words[3]) }), CellAt(2)); break;
            case "follow": follower.Follow(query, new PathRequest { Start = CellAt(1), Goal = CellAt(2) }); break;
            default: throw new InvalidDataException("no such verb: " + words[0]);
        }
    }

    string Ask()
    {
        var cells = new NavResults<Cell>();
        switch (words[0])
        {
            case "centre": return Text(map.Grid.CentreOf(CellAt(1)));
            case "cell-at": return Text(map.Grid.CellAt(PointAt(1)));
            case "path": return FindPath();
            case "cost": return Text(query.FindCost(CellAt(1), CellAt(2)));
            case "nearest": return Text(query.NearestOpen(CellAt(1)));
            case "range": return FindRange();
            case "field": return FindField(Flow.ToSources);
            case "flee": return FindField(Flow.Flee);
            case "see": return Text(query.CanSee(CellAt(1), CellAt(2)));
            case "view": query.FindView(CellAt(1), Number(words[2]), cells); return List(cells);
            case "must-pass": query.FindMustPass(Cells(words[1]), Cells(words[2]), cells); return List(cells);
            case "ray": return query.CastRay(PointAt(1), PointAt(2)) is RayHit hit ? hit.Cell + " " + Text(hit.Point) : "-";
            case "slide": return Text(query.Slide(PointAt(1), PointAt(2), Number(words[3])));
            case "random": return Text(query.RandomReachable(CellAt(1), ulong.Parse(words[2])));
            case "cuts-off": return Text(query.WouldCutOff(Cells(words[1]), Cells(words[2]), Cells(words[3])));
            case "walk": return Walk();
            case "repair": return Repair();
            case "step": return Step();
            default: throw new InvalidDataException("no such verb: " + words[0]);
        }
    }

    string FindPath()
    {
        var request = new PathRequest
        {
            Start = CellAt(1),
            Radius = Number(Option("radius") ?? "0"),
            AllowPartial = words.Contains("partial"),
            Smooth = words.Contains("smooth"),
            InSight = words.Contains("in-sight"),
            Blocked = Cells(Option("blocked")),
            MaxCost = Option("max-cost") is string most ? Number(most) : (double?)null,
            Doors = Option("open") is string door ? new[] { new DoorState(map.IndexOf(NavList.Doors, door)) } : null,
        };
        string[] goal = words[2].Split(':');
        if (goal[0] == "tag")
            request.GoalTag = goal[1];
        else if (goal[0] == "zone")
            request.GoalZone = goal[1];
        else if (goal[0].Contains(";"))
            request.Goals = Cells(goal[0]);
        else
            request.Goal = CellAt(2);
        var path = new NavPath();
        string status = Text(query.FindPath(request, path));
        return path.Count == 0 ? status : status + " " + Text(path.Cost) + " " + List(path.Select(point => point.Cell));
    }

    string FindRange()
    {
        var reached = new NavResults<ReachedCell>();
        query.FindRange(CellAt(1), Number(words[2]), reached);
        return List(reached.Select(each => each.Cell)) + " " + Text(reached.Last().Cost);
    }

    string FindField(Flow flow)
    {
        using (var field = new NavField())
        {
            query.FindField(Cells(words[1]), field, flow);
            return Text(field.CostAt(CellAt(2))) + " " + Text(field.Next(CellAt(2))?.Cell);
        }
    }

    Cell? Next() => follower.State.HasNext ? follower.State.Next.Cell : (Cell?)null;

    string Walk()
    {
        for (int moves = int.Parse(words[1]); moves > 0; --moves)
            follower.MoveTo(Next() ?? follower.State.Position);
        return Text(Next()) + " " + Text(follower.IsClear(query));
    }

    string Repair()
    {
        string status = Text(follower.Repair(query));
        var ahead = new NavResults<NavWaypoint>();
        follower.GetAhead(ahead);
        return status + " " + List(ahead.Select(point => point.Cell));
    }

    string Step()
    {
        for (int ticks = int.Parse(words[1]); ticks > 0; --ticks)
            crowd.Step();
        var states = new NavResults<AgentState>();
        crowd.GetStates(states);
        return List(states.Select(state => state.Cell)) + " " + List(states.Select(state => Text(state.Status))) + " " +
            List(states.Select(state => Text(state.Position)));
    }
}
