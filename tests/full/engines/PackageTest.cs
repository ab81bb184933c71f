using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Threading;
using Scan2Scene;

/// <summary>Runs the Unity package's logic on the workshop's export, with bodies that walk in straight lines.</summary>
static class PackageTest
{
    const float FrameSeconds = 0.05f;

    sealed class Body : IBody
    {
        public readonly List<string> Deeds = new List<string>();
        public Goap.Order Order;
        Spot position, target;

        public Body(AgentGroup group)
        {
            position = target = group.Start.Position;
        }

        public bool HasArrived => position.Equals(target);

        public void Obey(Goap.Order order, Zone zone)
        {
            Order = order;
            target = zone.Position;
            if (order.Activity != Goap.Activity.Act) return;
            Check(HasArrived, "an agent acts only where it stands");
            Deeds.Add($"{order.Action} at {zone.Name}");
        }

        public void Move(float metres)
        {
            float x = target.X - position.X, z = target.Z - position.Z, left = (float)Math.Sqrt(x * x + z * z);
            if (left <= metres) position = target;
            else position = new Spot { X = position.X + x * metres / left, Z = position.Z + z * metres / left };
        }
    }

    static void Check(bool holds, string claim)
    {
        if (!holds) throw new Exception("not so: " + claim);
    }

    static void CheckRefused(string text)
    {
        try
        {
            new World(text);
        }
        catch (FormatException)
        {
            return;
        }
        throw new Exception("a broken world file was read");
    }

    static void Run(Crew crew, List<Body> bodies, float speed, double seconds)
    {
        for (double end = crew.Runtime.Now + seconds; crew.Runtime.Now < end; crew.Step(FrameSeconds))
        {
            foreach (Body body in bodies) body.Move(speed * FrameSeconds);
        }
    }

    static Crew Hire(World world, List<Body> bodies)
    {
        return new Crew(world, group =>
        {
            bodies.Add(new Body(group));
            return bodies.Last();
        });
    }

    static void ReadsTheWorld(World world, Export export, string folder)
    {
        Zone bench = world.Zones[2];
        Spot desk = world.Zones[1].Position;
        Check(Math.Abs(desk.X + 6.5) < 0.01 && Math.Abs(desk.Z - 6.75) < 0.01, "X is flipped");
        Check(bench.Name == "</script><b>" && bench.Yaw == -20, "a turn is mirrored");
        Check(world.Tags.SequenceEqual(new[] { "Entrance", "Desk", "Bench" }), "each tag is listed once");
        Check(double.IsInfinity(world.Seconds[0, 3]) && Math.Abs(world.Seconds[0, 2] - 2.9) < 0.2, "travel is timed");
        Check(export.Bake["agentRadius"] == 0.3f && export.ZoneNodes.Count == 4, "the export is described");
        Check(export.WalkSpeeds.ContainsKey(world.Agents[0].Model), "a group names its model");
        Check(File.Exists(Path.Combine(folder, world.Agents[0].Model)), "the model is there");
        Check(Export.UseOf("press-1_Hull00") == MeshUse.Hull && Export.UseOf("a_LOD0") == MeshUse.Visible, "names tell");
    }

    static void ResidentsWorkAndFreeTheirPlaces(World world)
    {
        var bodies = new List<Body>();
        using (Crew crew = Hire(world, bodies))
        {
            Run(crew, bodies, world.Speed, 300);
            string[] round = { "Draw at desk", "Make at </script><b>", "Draw at desk" };
            Check(bodies.Count == 2 && bodies.All(body => body.Deeds.Take(3).SequenceEqual(round)), "both work");
            crew.Remove(0);
            int before = bodies[1].Deeds.Count;
            Run(crew, bodies, world.Speed, 120);
            Check(bodies[1].Deeds.Count >= before + 3, "one goes on when the other is removed");
        }
    }

    static void VisitorsComeAndLeave(string text)
    {
        var world = new World(text.Replace("Repeat", ""));
        world.Agents[0].Count = 0;
        world.Agents[0].PerHour = 30;
        var bodies = new List<Body>();
        using (Crew crew = Hire(world, bodies)) Run(crew, bodies, world.Speed, 4 * 3600);
        Check(bodies.Count > 90 && bodies.Count < 150, "about 120 visitors come");
        Check(bodies.Take(80).All(body => body.Deeds.Count == 2), "each does its errand");
        Check(bodies.Take(80).All(body => body.Order.Activity == Goap.Activity.Gone), "they leave");
    }

    static void Main(string[] arguments)
    {
        Thread.CurrentThread.CurrentCulture = new CultureInfo("de-DE");  // It writes numbers with a comma.
        string text = File.ReadAllText(Path.Combine(arguments[0], "world.json"));
        var export = new Export(File.ReadAllText(Path.Combine(arguments[0], "engine.json")));
        ReadsTheWorld(new World(text), export, arguments[0]);
        ResidentsWorkAndFreeTheirPlaces(new World(text));
        VisitorsComeAndLeave(text);
        CheckRefused(text.Substring(0, text.Length / 2));
        CheckRefused(text.Replace("\"version\": 1,", "\"version\": 2,"));
        Console.WriteLine("the Unity package's logic works");
    }
}
