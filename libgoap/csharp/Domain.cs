using System;
using System.Collections.Generic;

namespace Goap
{
    /// <summary>A behaviour file. Its name appears in messages.</summary>
    public struct Source
    {
        public string Name;
        public string Text;

        public Source(string name, string text)
        {
            Name = name;
            Text = text;
        }
    }

    /// <summary>Checked behaviour. Any number of planners, runtimes and threads can share one.</summary>
    public sealed class Domain : IDisposable
    {
        internal readonly Native.Handle Handle;
        internal readonly string[] Actions;
        internal readonly string[] Goals;

        public Domain(string text) : this(new Source("behaviour", text)) { }

        /// <summary>Reads the files as one. Throws GoapException, with the file and line, at the first fault.</summary>
        public Domain(params Source[] sources)
        {
            using (var pins = new Native.Pins())
            {
                Native.Source[] pinned = Array.ConvertAll(sources, source => Pin(source, pins));
                IntPtr pointer;
                Native.Check(Native.goap_domain_parse(pinned, Native.Size(pinned.Length), out pointer));
                Handle = new Native.Handle(pointer, Native.goap_domain_free);
            }
            Actions = AllNames(Native.goap_action_name);
            Goals = AllNames(Native.goap_goal_name);
        }

        /// <summary>A plan as text that still loads after the behaviour has changed.</summary>
        public string SavePlan(string[] steps)
        {
            int[] numbers = Array.ConvertAll(steps, step => Array.IndexOf(Actions, step));
            IntPtr text;
            Native.Check(Native.goap_plan_save(Handle, numbers, Native.Size(numbers.Length), out text));
            return Native.Text(text);
        }

        /// <summary>The steps before the first whose action is gone, and all the actions that are.</summary>
        public string[] LoadPlan(string text, out string[] missing)
        {
            IntPtr names = IntPtr.Zero;
            int[] steps = Native.Steps((int[] buffer, UIntPtr capacity, out UIntPtr length) =>
                Native.goap_plan_load(Handle, Native.Utf8(text), buffer, capacity, out length, out names));
            missing = Native.Lines(names);
            return Named(steps);
        }

        /// <summary>Planners and runtimes made from it go on working.</summary>
        public void Dispose()
        {
            Handle.Dispose();
        }

        internal string[] Named(int[] steps)
        {
            return Array.ConvertAll(steps, step => Actions[step]);
        }

        static Native.Source Pin(Source source, Native.Pins pins)
        {
            if (source.Text == null) throw new GoapException("a source has no text; give it the file's contents");
            byte[] text = Native.Utf8(source.Text);
            return new Native.Source
            {
                Name = pins.Add(Native.Utf8(source.Name)),
                Text = pins.Add(text),
                Length = Native.Size(text.Length - 1),
            };
        }

        string[] AllNames(Func<Native.Handle, int, IntPtr> nameOf)
        {
            var names = new List<string>();
            for (string name; (name = Native.Text(nameOf(Handle, names.Count))) != null;) names.Add(name);
            return names.ToArray();
        }
    }
}
